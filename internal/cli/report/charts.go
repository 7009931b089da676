package report

import (
	"math"

	"github.com/hdlang/hdlang/internal/cli/metrics"
)

// The plotting area of each chart in page.html, in pixels.
const chartWidth, chartHeight = 440, 240

func chartY(fraction float64) int { return int(math.Round(chartHeight * (1 - fraction))) }

// A bar is the accuracy in a band of lengths.
type bar struct {
	metrics.LengthScore
	Span         string
	X, Y, Height int // X is its middle
}

func lengthBars(scores []metrics.LengthScore) (bars []bar) {
	for i, s := range scores {
		y := chartY(s.Accuracy)
		bars = append(bars, bar{s, s.Span("–"), (2*i + 1) * chartWidth / (2 * len(scores)), y, chartHeight - y})
	}
	return bars
}

// A calibration counts, for each tenth of the range of confidence, how often it was borne out.
type calibration [10]struct {
	texts, hits int64
	sum         int64 // in millionths: whole numbers add up alike in any order
}

func (c *calibration) add(confidence float64, hit bool) {
	bin := &c[min(int(confidence*float64(len(c))), len(c)-1)]
	bin.texts++
	bin.sum += int64(math.Round(confidence * 1e6))
	if hit {
		bin.hits++
	}
}

type plot struct {
	Points []point
	// Error is the expected calibration error: the gap between confidence and outcome, averaged over texts.
	Error float64
}

type point struct {
	Confidence, Outcome float64
	Texts               int64
	X, Y, Radius        int
}

func (c *calibration) plot() (p plot) {
	var total float64
	for _, bin := range c {
		total += float64(bin.texts)
	}
	for _, bin := range c {
		if n := float64(bin.texts); n > 0 {
			confidence, outcome := float64(bin.sum)/1e6/n, float64(bin.hits)/n
			p.Error += math.Abs(confidence-outcome) * n / total
			p.Points = append(p.Points, point{confidence, outcome, bin.texts, int(math.Round(confidence * chartWidth)), chartY(outcome), 3 + int(9*math.Sqrt(n/total))})
		}
	}
	return p
}
