package suspects

import (
	"math"
	"slices"
)

const (
	// The median of a smaller sample is not reliable.
	minSample = 20
	// madToDeviation makes the median absolute deviation of a normal sample its standard deviation.
	madToDeviation = 1.4826
	// Most entrants make the same few requests, so the deviation is often 0. With this floor an
	// outlier is at least 3.4 times the median.
	minDeviation = 0.35
)

// norm is what is usual in a sample. Counts and times are skewed, so it works on their logarithms.
// Medians are used because scripts cannot shift them far unless they make up half of the sample.
type norm struct{ centre, deviation float64 }

// normOf measures a sample. If the sample is too small, every value scores 0.
func normOf(sample []float64) norm {
	if len(sample) < minSample {
		return norm{deviation: math.Inf(1)}
	}
	values := make([]float64, len(sample))
	for i, value := range sample {
		values[i] = math.Log1p(value)
	}
	centre := median(values)
	for i, value := range values {
		values[i] = math.Abs(value - centre)
	}
	return norm{centre: centre, deviation: max(madToDeviation*median(values), minDeviation)}
}

// score is how many deviations a value lies above the median.
func (n norm) score(value float64) float64 { return (math.Log1p(value) - n.centre) / n.deviation }

func (n norm) typical() float64 { return math.Round(math.Expm1(n.centre)) }

func median(values []float64) float64 {
	slices.Sort(values)
	return (values[(len(values)-1)/2] + values[len(values)/2]) / 2
}
