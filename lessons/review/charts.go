package review

import (
	"fmt"
	"slices"

	"carlo/lessons/frame"
	"carlo/lessons/say"
)

// ForecastChart shows the cards that fall due on each of the coming days.
func (s Stats) ForecastChart() frame.Panel {
	return dayChart("Cards falling due", frame.Target, s.Forecast, 0)
}

// HistoryChart shows the reviews made on each of the past days.
func (s Stats) HistoryChart() frame.Panel {
	return dayChart("Reviews made", frame.Accepted, s.History, 1-ChartDays)
}

// dayChart has a bar for each day, from the first, which is counted from today.
func dayChart(title string, role frame.Role, counts [ChartDays]int, first int) frame.Panel {
	bars := frame.Bars{Role: role, Lo: float64(first) - 0.5, Hi: float64(first+len(counts)) - 0.5}
	x := frame.Axis{Min: bars.Lo, Max: bars.Hi}
	for i, count := range counts {
		bars.Heights = append(bars.Heights, float64(count))
		switch day := first + i; {
		case day == 0:
			x.Ticks = append(x.Ticks, frame.Tick{Label: "today"})
		case day%7 == 0:
			x.Ticks = append(x.Ticks, frame.Tick{At: float64(day), Label: fmt.Sprintf("%+dw", day/7)})
		}
	}
	top := frame.RoundUp(slices.Max(bars.Heights))
	y := frame.Axis{Max: top, Ticks: []frame.Tick{{Label: "0"}, {At: top, Label: say.Count(top)}}}
	return frame.Panel{Title: title, X: x, Y: y, Marks: []frame.Mark{bars}}
}
