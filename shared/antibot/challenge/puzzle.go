package challenge

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strconv"
	"strings"

	"golang.org/x/text/width"

	"seckill/shared/seckill"
)

const (
	// No character here looks like another once it is bent, as 0 and O, 5 and S or U and V do.
	legibleChars = "ACEFHJKMNPRTWXY34679"
	imageLength  = 5
)

// puzzle is one kind of challenge.
type puzzle struct {
	// create returns an answer of at most six characters and no spaces, so that it fits in a sealed id.
	create  func(*rand.Rand) (_ Challenge, answer string, _ error)
	accepts func(typed, answer string) bool
}

var puzzles = map[string]puzzle{
	seckill.ChallengeWork:   {createWork, acceptsWork},
	seckill.ChallengeImage:  {createImage, func(typed, answer string) bool { return strings.EqualFold(normalize(typed), answer) }},
	seckill.ChallengeMath:   {createMath, within(0)},
	seckill.ChallengeSlider: {createSlider, within(sliderTolerance)},
}

func createImage(random *rand.Rand) (Challenge, string, error) {
	text := make([]byte, imageLength)
	for i := range text {
		text[i] = legibleChars[random.IntN(len(legibleChars))]
	}
	challenge, err := lettering("Type the five characters in the picture.", string(text), random)
	return challenge, string(text), err
}

// createMath picks the result first, so that every result is equally likely.
func createMath(random *rand.Rand) (Challenge, string, error) {
	result := 20 + random.IntN(70)
	step := 2 + random.IntN(8)
	formula := fmt.Sprintf("%d+%d=", result-step, step)
	if random.IntN(2) == 0 {
		formula = fmt.Sprintf("%d−%d=", result+step, step)
	}
	challenge, err := lettering("Type the result of the sum in the picture.", formula, random)
	return challenge, strconv.Itoa(result), err
}

// within accepts a number that is no further than this from the answer.
func within(tolerance float64) func(typed, answer string) bool {
	return func(typed, answer string) bool {
		got, err := strconv.ParseFloat(normalize(typed), 64)
		want, _ := strconv.ParseFloat(answer, 64)
		return err == nil && math.Abs(got-want) <= tolerance
	}
}

// normalize drops spaces, and narrows the full-width characters that East Asian keyboards type.
func normalize(typed string) string {
	return strings.Join(strings.Fields(width.Fold.String(typed)), "")
}
