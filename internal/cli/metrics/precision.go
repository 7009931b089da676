package metrics

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/hdlang/hdlang/internal/cli/cutoff"
)

// steps is how finely a threshold is chosen: to the four places that a confidence is printed with.
const steps = 10000

// An OperatingPoint is the lowest threshold at which a label has the wanted
// precision. If there is none, Threshold is nil and the rest are 0.
type OperatingPoint struct {
	Label     string   `json:"label"`
	Threshold *float64 `json:"threshold"`
	Precision float64  `json:"precision"`
	Recall    float64  `json:"recall"`
	Texts     int      `json:"texts"` // that reach the threshold
}

func (c *labelCounts) operatingPoint(label string, precision float64) OperatingPoint {
	point := OperatingPoint{Label: label}
	var above count
	for _, step := range slices.Backward(slices.Sorted(maps.Keys(c.byStep))) {
		above.merge(c.byStep[step])
		// Going lower is worth it only if it finds more.
		if ratio(above.hits, above.all) >= precision && c.byStep[step].hits > 0 {
			point = OperatingPoint{label, new(float64(step) / steps), ratio(above.hits, above.all), ratio(above.hits, c.gold), above.all}
		}
	}
	return point
}

// ThresholdText returns the threshold as --min-confidence takes it.
func (p OperatingPoint) ThresholdText() string {
	if p.Threshold == nil {
		return cutoff.Never
	}
	return fmt.Sprintf("%.4f", *p.Threshold)
}

// MinConfidence returns the flag that applies the thresholds, for a shell.
func (r Report) MinConfidence() string {
	var items []string
	for _, p := range r.AtPrecision {
		items = append(items, p.Label+"="+p.ThresholdText())
	}
	return "--min-confidence '" + strings.ReplaceAll(strings.Join(items, ","), "'", `'\''`) + "'"
}

func (r Report) precisionTable() string {
	rows := []string{fmt.Sprintf("for %.4g%% precision\tthreshold\tprecision\trecall\ttexts", 100*r.WantedPrecision)}
	for _, p := range r.AtPrecision {
		rows = append(rows, fmt.Sprintf("%s\t%s\t%.2f\t%.2f\t%d", p.Label, p.ThresholdText(), 100*p.Precision, 100*p.Recall, p.Texts))
	}
	return table(rows) + "\n" + r.MinConfidence() + "\n"
}
