package export

import (
	"encoding/xml"
	"io"
	"math"
	"strings"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/vgsvg"

	"carlo/lessons/frame"
	"carlo/ui/export/figure"
)

// svg wraps vgsvg's drawing, in which the words are outlines that need no
// font, and lays the same words over it unseen, to be searched, copied and read aloud.
type svg struct {
	XMLName xml.Name `xml:"http://www.w3.org/2000/svg svg"`
	Width   int      `xml:"width,attr"`
	Height  int      `xml:"height,attr"`
	ViewBox string   `xml:"viewBox,attr"`
	Joins   string   `xml:"stroke-linejoin,attr"`
	Title   string   `xml:"title"`
	Caption string   `xml:"desc"`
	Drawing string   `xml:",innerxml"`
	Words   struct {
		Opacity float64   `xml:"fill-opacity,attr"`
		Family  string    `xml:"font-family,attr"`
		Lines   []svgText `xml:"text"`
	} `xml:"g"`
}

type svgText struct {
	X     float64 `xml:"x,attr"`
	Y     float64 `xml:"y,attr"`
	Size  float64 `xml:"font-size,attr"`
	Width float64 `xml:"textLength,attr"`
	Text  string  `xml:",chardata"`
}

func writeSVG(w io.Writer, g *figure.Figure, f frame.Frame, s Size) error {
	c := vgsvg.New(g.Page.X, g.Page.Y)
	c.SetColor(g.Palette.Paper)
	c.Fill(vg.Rectangle{Max: g.Page}.Path())
	words := g.Draw(c, f)

	var drawn strings.Builder
	if _, err := c.WriteTo(&drawn); err != nil {
		return err
	}
	var inner struct {
		ViewBox string `xml:"viewBox,attr"`
		Drawing string `xml:",innerxml"`
	}
	if err := xml.Unmarshal([]byte(drawn.String()), &inner); err != nil {
		return err
	}
	doc := svg{Width: s.Width, Height: s.Height, ViewBox: inner.ViewBox, Joins: "round", Title: g.Title, Caption: f.Caption, Drawing: inner.Drawing}
	doc.Words.Family = "DejaVu Sans, Verdana, sans-serif"
	round := func(l vg.Length) float64 { return math.Round(10*l.Points()) / 10 }
	for _, line := range words {
		doc.Words.Lines = append(doc.Words.Lines, svgText{round(line.At.X), round(g.Page.Y - line.At.Y), round(line.Size), round(line.Width), line.Text})
	}
	if _, err := io.WriteString(w, xml.Header); err != nil {
		return err
	}
	encoder := xml.NewEncoder(w)
	encoder.Indent("", " ")
	return encoder.Encode(doc)
}
