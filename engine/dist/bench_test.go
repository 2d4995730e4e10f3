package dist

import (
	"fmt"
	"testing"

	"carlo/engine/formula"
	"carlo/engine/rng"
)

var benchmarked = [][2]string{
	{"normal(0,1)", ""}, {"exp(-x^2/2)", ""},
	{"gamma(4.85,1)", ""}, {"x^3.85*exp(-x)", "0,inf"},
	{"beta(2.7,6.3)", ""}, {"x^1.7*(1-x)^5.3", "0,1"},
	{"0.3*normal(-2,0.5)+0.7*normal(3,1)", ""}, {"exp(-2(x+2)^2)+exp(-(x-3)^2/2)", ""},
	{"exponential(1)", ""}, {"cauchy(0,1)", ""},
}

func perElement(b *testing.B, n int) {
	b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*n), "ns/element")
}

func BenchmarkLogDensity(b *testing.B) {
	for _, c := range benchmarked {
		for _, n := range []int{4, rng.BlockSize} {
			b.Run(fmt.Sprint(c[0], "/", n), func(b *testing.B) {
				d := mustParse(b, c[0], c[1])
				x, dst := draws(d, n), make([]float64, n)
				for b.Loop() {
					d.LogDensities(dst, x)
				}
				perElement(b, n)
			})
		}
	}
}

func BenchmarkDraw(b *testing.B) {
	for _, c := range benchmarked {
		b.Run(c[0], func(b *testing.B) {
			d := mustParse(b, c[0], c[1])
			x := draws(d, rng.BlockSize)
			var src rng.Source
			src.Seed(1)
			for b.Loop() {
				d.Draw(x, &src)
			}
			perElement(b, len(x))
		})
	}
}

// BenchmarkSetUp times what a changed control costs: parsing, the table and the view.
func BenchmarkSetUp(b *testing.B) {
	for _, c := range benchmarked {
		b.Run(c[0], func(b *testing.B) {
			for b.Loop() {
				View(mustParse(b, c[0], c[1]))
			}
		})
	}
}

func BenchmarkExactAnswers(b *testing.B) {
	b.Run("Expect", func(b *testing.B) {
		for b.Loop() {
			_, _ = Expect(Uniform(0, 1), formula.Must("(cos(50x)+sin(20x))^2"))
		}
	})
	b.Run("SecondMoment", func(b *testing.B) {
		for b.Loop() {
			_, _ = SecondMoment(Normal(0, 1), Normal(4.5, 1), formula.Must("x>4.5"), 0)
		}
	})
	b.Run("SupRatio", func(b *testing.B) {
		for b.Loop() {
			_, _ = SupRatio(Gamma(4.85, 1), Gamma(4, 4/4.85))
		}
	})
	b.Run("TotalVariation", func(b *testing.B) {
		for b.Loop() {
			TotalVariation(Gamma(20, 0.5), Normal(38, 8.7))
		}
	})
}
