package table

import (
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"carlo/lessons/data/delimited"
)

const xy = "[{x [0.5 -1.25 3]} {y [2 4.5 0.001]}]"

var readable = map[string][2]string{
	"clean":            {"x,y\n0.5,2\n-1.25,4.5\n3,1e-3\n", xy},
	"tabs":             {"x\ty\n0.5\t2\n-1.25\t4.5\n3\t1e-3", xy},
	"decimal commas":   {"x;y\n0,5;2\n-1,25;4,5\n3;1,0E-03\n", xy},
	"quoted commas":    {"x,y\n\"0,5\",2\n\"-1,25\",\"4,5\"\n3,\"0,001\"\n", xy},
	"aligned":          {"   x     y\n 0.5     2\n−1.25  4.5\n   3 0.001 \n", xy},
	"padded":           {"x , y\n0.5, 2\n-1.25 ,4.5\n+3, .001\n", xy},
	"title":            {"Run 3, 2024\nseed,42\n\nx,y\n0.5,2\n\n-1.25,4.5\n,\n3,1e-3\n", xy},
	"spreadsheet":      {",Draws,,,\n,,,,\n,x,,y,\n,0.5,,2,\n,-1.25,,4.5,\n,3,,1e-3,\n,,,,\n", xy},
	"Stan":             {"# a, b; c\nx,y\n# Adaptation\n# 1, 2\n0.5,2\n-1.25,4.5\n3,1e-3\n# Elapsed\n", xy},
	"write.csv":        {"\"\",\"x\",\"y\"\n\"1\",0.5,2\n\"2\",-1.25,4.5\n\"3\",3,0.001\n", xy},
	"write.table":      {"\"x\" \"y\"\n\"a b\" 0.5 2\n\"c\" -1.25 4.5\n\"d\" 3 0.001\n", xy},
	"pandas twice":     {",Unnamed: 0,x,y\n0,0,0.5,2\n1,1,-1.25,4.5\n2,2,3,0.001\n", xy},
	"remarks":          {"x,note,y\n0.5,fine,2\n-1.25,,4.5\n3,\"odd, this\",1e-3\n", xy},
	"savetxt":          {"# x y\n0.5 2\n-1.25 4.5\n3 0.001\n", xy},
	"dates and notes":  {"when,x,note,y\n2024-01-02,0.5,\"two\nlines; here\",2\n3 Jan 2024,-1.25,,4.5\n1/4/24,3,5\" long,1e-3\n", xy},
	"totals":           {"site,x,y\nA,0.5,2\nB,-1.25,4.5\nSubtotal,-0.75,6.5\nC,3,1e-3\nTotal,2.25,6.501\nMean,0.75,2.167\nSource: a survey, 2020, by post, twice\n", xy},
	"Excel's hint":     {"sep=;\nx;y\n0,5;2\n-1,25;4,5\n3;0,001\n", xy},
	"R, thinned":       {"x\ty\n501\t0.5\t2\n502\t-1.25\t4.5\n503\t3\t0.001\n", xy},
	"joined files":     {"x,y\n0.5,2\nx,y\n-1.25,4.5\n3,1e-3\n", xy},
	"Markdown":         {"| x | y |\n|--:|---|\n| 0.5 | 2 |\n| -1.25 | 4.5 |\n| 3 | 1e-3 |\n", xy},
	"pandas prints":    {"   x  y\n0  0.5  2\n1 -1.25 4.5\n2  3  0.001\n\n[3 rows x 2 columns]\n", xy},
	"R prints":         {" [1] 0 0.5\n [3] 2.5\n", "[{column 1 [0 0.5 2.5]}]"},
	"a Python list":    {"[0, 0.5,\n 2.5]\n", "[{column 1 [0 0.5 2.5]}]"},
	"NumPy 2 prints":   {"[np.float64(0.0), np.float64(0.5), np.int64(2)]", "[{column 1 [0 0.5 2]}]"},
	"a title in words": {"My two chains\n0.5 1\n2.5 3\n", "[{column 1 [0.5 2.5]} {column 2 [1 3]}]"},
	"thousands":        {"x\ty\n1,200.5\t1'000\n-3.5\t1,234,567\n", "[{x [1200.5 -3.5]} {y [1000 1.234567e+06]}]"},
	"dotted dates":     {"Tag;x;y\n02.01.2024;0,5;2\n03.01.2024;-1,25;4,5\n04.01.2024;3;0,001\n", xy},
	"bare series":      {"0\n0.5\n2.5\n", "[{0 [0.5 2.5]}]"},
	"R's numbers":      {"\"1\",\"2\"\n5,1\n2,3\n", "[{1 [5 2]} {2 [1 3]}]"},
	"xarray":           {"draw,0,1\n0,0.5,1.5\n1,2.5,3.5\n", "[{draw [0 1]} {0 [0.5 2.5]} {1 [1.5 3.5]}]"},
	"pandas series":    {",0\n0,0.5\n1,2.5\n", "[{0 [0.5 2.5]}]"},
	"pandas array":     {"0,1\n0.5,1.5\n2.5,3.5\n", "[{0 [0.5 2.5]} {1 [1.5 3.5]}]"},
	"no header":        {"1\n0.5\n-Inf\n", "[{column 1 [1 0.5 -Inf]}]"},
	"title, no header": {"Draws\n0.5,1\n2.5,3\n", "[{column 1 [0.5 2.5]} {column 2 [1 3]}]"},
	"one with commas":  {"x\n0,5\n-1,25\n3\n7,5\n", "[{x [0.5 -1.25 3 7.5]}]"},
	"bare with commas": {"1,5\n-0,25\n", "[{column 1 [1.5 -0.25]}]"},
	"whole numbers":    {"a,b\n1,5\n2,25\n", "[{a [1 2]} {b [5 25]}]"},
	"awkward names":    {"\"b[1,2]\",\"\x1b[31m\"\"q\"\"\"\n1.5,TRUE\n", `[{b[1,2] [1.5]} {"q" [1]}]`},
}

// numbersIn writes out the columns of numbers, once they are checked.
func numbersIn(t *testing.T, text string) (string, error) {
	got, err := Parse(t.Context(), text, "")
	if err != nil {
		return "", err
	}
	var columns []Predictor
	for _, c := range got.numeric() {
		if err := c.CheckNumbers(); err != nil {
			return "", err
		}
		columns = append(columns, Predictor{c.Name, c.Values})
	}
	return fmt.Sprint(columns), nil
}

func TestReadsTablesAsTheyAreSaved(t *testing.T) {
	for name, c := range readable {
		got, err := numbersIn(t, c[0])
		if err != nil {
			t.Errorf("%s: %v", name, err)
		} else if got != c[1] {
			t.Errorf("%s: read %v, want %s", name, got, c[1])
		}
	}
}

func wantError(t *testing.T, input string, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("%.60q: got %v, want an error with %q", input, err, want)
	}
}

func TestRefusesByLineAndColumn(t *testing.T) {
	for text, want := range map[string]string{
		"":                                  "no rows",
		`{"x": [1.5, 2.5, 3.5]}`:            "JSON",
		"x,y\n":                             "no rows of values",
		"x,y\n1.5,2\n3.5,\n5.5,6\n":         `line 3, column "y": the value is missing`,
		"x,y\nNA,2\n3.5,4\n5.5,6\n":         `line 2, column "x": the value is missing ("NA")`,
		"x,y\nNA,NA\n3.5,4\n5.5,6\n":        `line 2, column "x"`,
		"x\ty\n1.5\t2\n\t4\n5.5\t6\n":       `line 3, column "x"`,
		"nan\n1\n2\n":                       "line 1",
		"x\n1.2.3\n1\n2\n":                  `line 2, column "x": "1.2.3" is not a plain number`,
		"x\n1\n#DIV/0!\n2\n":                "line 3",
		"x\n1\n\"\"\n2\n3\n":                "line 3",
		"x\n1\n1e999\n":                     "line 3",
		"x,y\n1.5,\"2\n3.5,4\n":             "line 2",
		"x,y\n1.5,2\n3,5,4\n5.5,6\n1.5,1\n": "line 3 has 3 values",
		"x,y\nm,s\n1.5,2\n5.5,6\n":          `line 2 has "s"`,
		"x\nabout 3\n1\n2\n":                `line 2 has "about 3"`,
		"x\n\"\"\n1\n2\n":                   "line 2,",
		"1,5\n2,25\n":                       "one number or two",
		"x\n1,234\n12,500\n":                "decimals or thousands",
		"x;y\n1.000;2,5\n":                  "one decimal mark",
		strings.Repeat("1.5,", delimited.MaxCells) + "1": "limit",
	} {
		_, err := numbersIn(t, text)
		wantError(t, text, err, want)
	}
}

func longForm(rows int) string {
	var text strings.Builder
	text.WriteString("chain,draw,x\n")
	for i := range rows {
		fmt.Fprintf(&text, "%d,%d,%v\n", 1+4*i/rows, i, math.Sin(float64(i)))
		if i%1000 == 0 {
			text.WriteString("\n")
		}
	}
	return text.String()
}

func TestLongTablesKeepOrderAndLineNumbers(t *testing.T) {
	const rows = 40_000
	text := longForm(rows)
	got, err := Parse(t.Context(), text, "")
	if err != nil || got.Rows() != rows {
		t.Fatal(err)
	}
	for i, v := range got.Columns[2].Values {
		if v != math.Sin(float64(i)) {
			t.Fatalf("row %d is %v", i, v)
		}
	}
	wantError(t, "last row", got.Columns[2].Fault(rows-1, "bad"), "line 40041,")
	_, err = numbersIn(t, text+"4,1,oops\n"+text)
	wantError(t, "two faults", err, "line 40042,")

	ended, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Parse(ended, text, ""); !errors.Is(err, context.Canceled) {
		t.Errorf("after cancelling: %v", err)
	}
}

func TestPlainDecimalRoundsAsStrconvDoes(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	texts := []string{"0", "-0.0", "7.", "9007199254740993", "9007199254740993.001", "4503599627370496.5", "9999999999999999999"}
	for range 20_000 {
		digits := strconv.FormatUint(random.Uint64()>>random.IntN(64), 10)
		point := 1 + random.IntN(len(digits))
		texts = append(texts, digits[:point]+"."+digits[point:], "-0."+digits)
	}
	for _, text := range texts {
		got, n, _ := plainDecimal(text)
		want, _ := strconv.ParseFloat(text, 64)
		if (n > 0 || len(text) < 20) && (n != len(text) || math.Float64bits(got) != math.Float64bits(want)) {
			t.Fatalf("%s: read %d bytes as %v", text, n, got)
		}
	}
}

func file(t *testing.T, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "data.csv")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestCounts(t *testing.T) {
	for _, source := range []string{"3,1,4", " 3 1  4", "c(3, 1, 4)", "[3; 1; 4.0]", "y <- c(3,1,4)", "np.array([3, 1, 4])", "{3,1,4}",
		file(t, "year,n\n1851,3\n1852,1\n1853,4\n"), file(t, "3,1,4\n"), file(t, "site,count\nA,3\nB,1\nC,4\nTotal,8\n"),
		file(t, "year,site,cases\n2001,A,3\n2001,B,1\n2002,A,4\n"), file(t, ",0\n0,3\n1,1\n2,4\n"), file(t, "SiteId,n\n7,3\n2,1\n5,4\n"), file(t, "1990 3\n1991 1\n1992 4\n"),
		file(t, "\ufeffcalls\r\n3\r\n1\r\n4\r\n"), file(t, "day;calls\n1;3\n2;1\n3;4\n")} {
		if got, _, err := Counts(source, "", ""); err != nil || !slices.Equal(got, []float64{3, 1, 4}) {
			t.Errorf("%q: %v, %v", source, got, err)
		}
	}
	for source, want := range map[string]string{
		"": "type counts", "3,-1": `"-1" is not a count`, "3 1.5": "not a count", "3,x": "not a count", "1,000": "thousands",
		"2024.csv": "2024.csv: ", file(t, "n\n3\n1.5\n"): "line 3", file(t, "value,count\n0,3\n1,1\n2,4\n"): "2 columns",
		file(t, "goals,matches\n0,3\n1,1\n2,4\n"): "table of frequencies",
	} {
		_, _, err := Counts(source, "", "")
		wantError(t, source, err, want)
	}
}

func TestCountsSayHowTheyWereRead(t *testing.T) {
	for _, c := range []struct {
		text, column string
		header       Header
		want         string
	}{
		{"0\n3\n1\n", "", "", `[0 3 1] [Read 3 counts from column 1. Line 1, "0", was read as values. If it is pandas' header, set header to yes.]`},
		{"0\n3\n1\n", "", WithHeader, "[3 1] [Read 2 counts from column 0.]"},
		{"Home goals,away\n3,NA\n1,2\n", "home_goals", "", "[3 1] [Read 2 counts from column Home goals.]"},
		{"n\n6\n5\n4\n6\n\n21\n", "", "", `[6 5 4 6] [Read 4 counts from column n. Left out as totals or footnotes: 1 row, from line 7 ("21").]`},
		{"n\n1\n1\n2\n4\n", "", "", "[1 1 2 4] [Read 4 counts from column n.]"},
		{"who,n\nAl,3\nMax,1\n", "", "", "[3 1] [Read 2 counts from column n.]"},
		{"who,n\nAl,3\nBo,1\nMean,2\nMax,3\n", "", "", `[3 1] [Read 2 counts from column n. Left out as totals or footnotes: 2 rows, from line 4 ("Mean").]`},
		{"site,n\nA,3\nB,1\nTotal,4\n", "", "", `[3 1] [Read 2 counts from column n. Left out as totals or footnotes: 1 row, from line 4 ("Total").]`},
	} {
		if counts, notes, err := Counts(file(t, c.text), c.column, c.header); fmt.Sprint(counts, notes) != c.want {
			t.Errorf("%q: %v %v, %v", c.text, counts, notes, err)
		}
	}
}

func TestRegression(t *testing.T) {
	const two = "[{a [1.5 2 3]} {b [0 1 1]}] [0 1 0] [1 1 1]"
	for _, c := range []struct {
		text   string
		choice Choice
		want   string
	}{
		{"a,b,y\n1.5,0,0\n2,1,1\n3,1,0\n", Choice{}, two},
		{"id;a;b;passed\n1;1,5;0;FALSE\n2;2;1;TRUE\n3;3;1;FALSE\n", Choice{Label: "Passed"}, two},
		{"who,ill,b,a,c\nAl,no,n,1.5,\nBo,Yes,y,2,7\nCy,no,y,3,NA\n", Choice{Label: "ill", Predictors: "a, b"}, two},
		{"a,class\n1.5,benign\n2,malignant\n", Choice{}, "[{a [1.5 2]}] [0 1] [1 1]"},
		{"dose,n,dead\n1,5,0\n2,6,3\n", Choice{Label: "dead/n"}, "[{dose [1 2]}] [0 3] [5 6]"},
		{"site,ok\nA,yes\nB,no\nC,no\n", Choice{Predictors: "site"}, "[{site[B] [0 1 0]} {site[C] [0 0 1]}] [1 0 0] [1 1 1]"},
		{"passed,a,late\n1,1.5,0\n0,2,1\n", Choice{}, "any of passed, late could be the label: choose with label=NAME"},
		{"a,b,label\n1.5,0,1\n2,1,2\n", Choice{}, `line 3, column "label"`},
		{"a,b,y\nInf,2,1\n", Choice{}, "infinite"},
		{"a,ok\n1.5,yes\n2.5,\n3.5,no\n", Choice{Label: "ok"}, `line 3, column "ok": the value is missing`},
		{"hours,y\n1.5,1\n", Choice{Predictors: "huors"}, "did you mean hours?"},
		{"dose,n,dead\n1,5,6\n", Choice{Label: "dead", Trials: "n"}, "6 is more than its 5 trials"},
	} {
		r, err := ReadRegression(file(t, c.text), c.choice)
		if got := fmt.Sprint(r.Predictors, r.Successes, r.Trials); err == nil && got != c.want || err != nil && !strings.Contains(err.Error(), c.want) {
			t.Errorf("%q: %s, %v", c.text, got, err)
		}
	}
}

func TestWorkbooksAndGzip(t *testing.T) {
	book := excelize.NewFile()
	_, err := book.NewSheet("Data")
	for i, cells := range [][]any{{"A survey"}, {}, {"x", "y"}, {0.5, 2}, {-1.25, 4.5}, {3, 0.001}} {
		err = errors.Join(err, book.SetSheetRow("Data", fmt.Sprint("B", i+1), &cells))
	}
	var xlsx, gz bytes.Buffer
	w := gzip.NewWriter(&gz)
	fmt.Fprint(w, readable["clean"][0])
	if err := errors.Join(err, book.SetCellStr("Sheet1", "A1", "Read me"), book.Write(&xlsx), w.Close()); err != nil {
		t.Fatal(err)
	}
	for _, raw := range []string{xlsx.String(), gz.String()} {
		if got, err := numbersIn(t, raw); got != xy {
			t.Errorf("read %s, %v", got, err)
		}
		if _, err := numbersIn(t, raw[:len(raw)-9]); err == nil {
			t.Error("a file that was cut short was read")
		}
	}
	_, err = ParseSheet(t.Context(), xlsx.String(), "Results", "")
	wantError(t, "another sheet", err, "only Sheet1, Data")
}

func FuzzParse(f *testing.F) {
	for _, c := range readable {
		f.Add(c[0])
	}
	f.Fuzz(func(t *testing.T, text string) {
		got, err := Parse(t.Context(), text, "")
		if err != nil {
			return
		}
		for _, c := range got.Columns {
			if len(c.Values) != got.Rows() || got.Rows() == 0 || c.Check() == nil && slices.ContainsFunc(c.Values, math.IsNaN) {
				t.Fatalf("column %v in a table of %d rows", c, got.Rows())
			}
		}
	})
}

func BenchmarkParse(b *testing.B) {
	text := longForm(1_000_000)
	b.SetBytes(int64(len(text)))
	for b.Loop() {
		if _, err := Parse(b.Context(), text, ""); err != nil {
			b.Fatal(err)
		}
	}
}
