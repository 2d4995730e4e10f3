package cli

import (
	"image"
	"os"
	"strings"
	"testing"
)

func TestExportChoosesTheFormatByExtension(t *testing.T) {
	t.Chdir(t.TempDir())
	export := func(name string, flags ...string) outcome {
		t.Helper()
		o := invoke(t, append([]string{"export", "reject/envelope", "--step", "3", "-o", name}, flags...)...)
		if o.status != 0 || o.err != "" {
			t.Fatalf("%s: %+v", name, o)
		}
		if name != "-" {
			file, _ := os.ReadFile(name)
			o.out = string(file)
		}
		return o
	}
	for name, want := range map[string]string{"a.PNG": "png", "a.b.Gif": "gif"} {
		config, format, err := image.DecodeConfig(strings.NewReader(export(name, "--size", "400x300").out))
		if format != want || config.Width != 400 || config.Height != 300 {
			t.Errorf("%s is a %d×%d %s: %v", name, config.Width, config.Height, format, err)
		}
	}
	if light, dark := export("a.svg").out, export("a.svg", "--theme", "dark").out; !strings.Contains(light, "<svg") || light == dark {
		t.Errorf("the SVG is missing, or the same in both themes: %.200s", light)
	}
	flags := []string{"--size", "100x30", "--glyphs", "ascii"}
	if file, printed := export("a.txt", flags...).out, export("-", flags...).out; file != printed || strings.Count(file, "\n") != 30 {
		t.Errorf("the file has\n%s\nand -o - prints\n%s", file, printed)
	}
}

func TestABadExportWritesNothingAndDoesNoWork(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, c := range []struct {
		flags, says string
		status      int
	}{
		{"", "-o must name", badCall},
		{"-o a.pdf", "must end in .png, .svg, .gif or .txt", badCall},
		{"-o png", "must end in", badCall},
		{"-o - --size 1280x720", "from 30x8 to 300x120", badCall},
		{"-o a.png --size big", "from 320x180 to 4096x4096", badCall},
		{"-o a.gif --size=", "to 1920x1200", badCall},
		{"-o a.svg --set M=-1", "from 0.01", badCall},
		{"-o missing/a.png", "missing/a.png", failed},
	} {
		// A run this long would outlast the tests.
		o := invoke(t, strings.Fields("export reject/envelope -n 1e10 "+c.flags)...)
		if left, _ := os.ReadDir("."); o.status != c.status || !strings.Contains(o.err, c.says) || len(left) > 0 {
			t.Errorf("%s: %+v, leaving %v", c.flags, o, left)
		}
	}
}
