package table

import (
	"compress/gzip"
	"context"
	"encoding/csv"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/xuri/excelize/v2"

	"carlo/engine/formula/lazy"
	"carlo/lessons/data/textfile"
)

// Gunzip undoes gzip, and returns any other bytes as they are.
func Gunzip(raw string) (string, error) {
	if !strings.HasPrefix(raw, "\x1f\x8b") {
		return raw, nil
	}
	r, err := gzip.NewReader(strings.NewReader(raw))
	if err == nil {
		raw, err = textfile.Raw(r, MaxBytes)
	}
	if err != nil {
		return "", fmt.Errorf("unpacking gzip: %w", err)
	}
	return raw, nil
}

// foreign lists the formats that are not read, by their first bytes, with how to convert each.
var foreign = []struct{ magic, what string }{
	{"\x89HDF", "a NetCDF or HDF5 file: in Python, save idata.posterior.to_dataframe().to_csv(…)"},
	{"CDF\x01", "a NetCDF file: in Python, save idata.posterior.to_dataframe().to_csv(…)"},
	{"CDF\x02", "a NetCDF file: in Python, save idata.posterior.to_dataframe().to_csv(…)"},
	{"X\n\x00", "an R object: save it with write.csv"},
	{"RDX", "an R workspace: save the table with write.csv"},
	{`{"`, "JSON: save it as CSV"},
	{"{\n", "JSON: save it as CSV"},
	{"[[", "a list of lists: save it with numpy.savetxt or numpy.save"},
	{"PAR1", "a Parquet file: save it as CSV"},
	{"\x93NUMPY", "a NumPy array, whose columns have no names: save it as CSV, with a header"},
	{"\xd0\xcf\x11\xe0", "an old .xls workbook, or one with a password: save it as .xlsx or CSV"},
	{"\x80\x04", "a Python pickle: save it as CSV"},
	{"\x80\x05", "a Python pickle: save it as CSV"},
}

// unpack finds the table's text in the bytes of a file.
func (t *Table) unpack(ctx context.Context, raw, sheet string) (err error) {
	raw, err = Gunzip(raw)
	if err != nil {
		return err
	}
	for _, f := range foreign {
		if strings.HasPrefix(raw, f.magic) {
			return errors.New("it is " + f.what)
		}
	}
	if strings.HasPrefix(raw, "PK\x03\x04") {
		raw, err = t.workbook(ctx, raw, sheet)
		if err != nil {
			return err
		}
	}
	t.text, err = textfile.Text(raw)
	if errors.Is(err, textfile.ErrNotUTF8) {
		return fmt.Errorf("%w (in Excel, as CSV UTF-8 or as .xlsx)", err)
	}
	return err
}

// SplitSheet parts "book.xlsx#Results" into the file and the sheet.
func SplitSheet(path string) (file, sheet string) {
	if parts := sheetSuffix().FindStringSubmatch(path); parts != nil {
		return parts[1], parts[2]
	}
	return path, ""
}

var sheetSuffix = lazy.Regexp(`(?i)^(.*\.xls[xm])#([^/\\]+)$`)

// workbook returns a sheet as text, a line for each row. With no name, it is
// the first visible sheet that has a number, or else any cell.
func (t *Table) workbook(ctx context.Context, raw, name string) (string, error) {
	book, err := excelize.OpenReader(strings.NewReader(raw), excelize.Options{RawCellValue: true, UnzipSizeLimit: 2 * MaxBytes})
	if err != nil || book.SheetCount == 0 {
		return "", errors.New("it is a zip archive, such as .ods or .npz, or a damaged workbook: save it as .xlsx or CSV")
	}
	defer book.Close()
	sheets := slices.DeleteFunc(book.GetSheetList(), func(sheet string) bool {
		visible, _ := book.GetSheetVisible(sheet)
		return name == "" && !visible || name != "" && !strings.EqualFold(sheet, name)
	})
	if len(sheets) == 0 {
		return "", fmt.Errorf("it has no sheet %s, only %s", quote(name), textfile.OneLine(list(book.GetSheetList())))
	}
	var chosen, text string
	for _, sheet := range sheets {
		candidate, numbers, err := sheetText(ctx, book, sheet)
		if err != nil {
			return "", err
		}
		if numbers || text == "" {
			chosen, text = sheet, candidate
		}
		if numbers {
			break
		}
	}
	if len(sheets) > 1 {
		t.note("Read the sheet %s, of %s; choose another as FILE.xlsx#SHEET.", quote(chosen), textfile.OneLine(list(sheets)))
	}
	t.dialect.Separator = "\t"
	return text, nil
}

func sheetText(ctx context.Context, book *excelize.File, sheet string) (text string, numbers bool, err error) {
	rows, err := book.Rows(sheet)
	if err != nil {
		return "", false, err
	}
	defer rows.Close()
	var all strings.Builder
	w := csv.NewWriter(&all)
	w.Comma = '\t'
	for rows.Next() && ctx.Err() == nil {
		cells, err := rows.Columns(excelize.Options{RawCellValue: true})
		if err != nil {
			return "", false, err
		}
		if all.Len() > MaxBytes {
			return "", false, textfile.TooLarge(MaxBytes)
		}
		for i, cell := range cells {
			cells[i], numbers = strings.ReplaceAll(cell, "\n", " "), numbers || isNumber(cell)
		}
		_ = w.Write(cells) // A Builder cannot fail.
	}
	w.Flush()
	return all.String(), numbers, errors.Join(rows.Error(), ctx.Err())
}
