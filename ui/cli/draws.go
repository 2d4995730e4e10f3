package cli

import (
	"bufio"
	"context"
	"errors"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"carlo/engine/work"
	"carlo/lessons/data/textfile"
	"carlo/lessons/scene"
)

// mostDrawsSaved keeps a slip of -n from filling the disk.
const mostDrawsSaved = 100_000_000

func saveDraws(cmd *cobra.Command, instance *scene.Instance, path string) error {
	drawer, ok := instance.Drawer()
	switch {
	case !ok:
		return usagef("%s makes no single run of draws for --draws to write", instance.Scene.ID)
	case instance.Size(instance.Still()) > mostDrawsSaved:
		return usagef("--draws writes runs of up to 100,000,000: give a smaller -n")
	}
	return writeFile(cmd, "writing", path, textfile.Replace, func(ctx context.Context, w io.Writer) error { return writeDraws(ctx, w, instance, drawer) })
}

// writeDraws writes CSV in the long form that R, pandas and `carlo diagnose`
// read: the chain if there are several, the draw's number, then its values.
func writeDraws(ctx context.Context, w io.Writer, instance *scene.Instance, drawer scene.Drawer) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	names, lead := drawer.Columns(), 0
	if names[0] == "chain" {
		lead = 1
	}
	out := bufio.NewWriterSize(w, 1<<16)
	_, err := out.WriteString(strings.Join(slices.Insert(slices.Clone(names), lead, "draw"), ",") + "\n")

	var line []byte
	var chain float64
	var draw int64
	size := instance.Size(instance.Still())
	drawErr := drawer.Draws(ctx, instance.Clock.At(instance.Still()), func(row []float64) {
		line = line[:0]
		if lead == 1 {
			if row[0] != chain {
				chain, draw = row[0], 0
			}
			line = append(strconv.AppendInt(line, int64(chain), 10), ',')
		}
		draw++
		if draw%4096 == 0 {
			work.Report(ctx, draw, size)
		}
		line = strconv.AppendInt(line, draw, 10)
		for _, v := range row[lead:] {
			line = append(line, ',')
			if math.IsInf(v, 1) {
				line = append(line, "Inf"...)
			} else {
				line = strconv.AppendFloat(line, v, 'g', -1, 64)
			}
		}
		_, err = out.Write(append(line, '\n'))
		if err != nil {
			cancel()
		}
	})
	if err != nil {
		return err
	}
	return errors.Join(drawErr, out.Flush())
}
