package web

import (
	"encoding/hex"
	"errors"
	"fmt"
	"math"
	"strings"
)

// WCAG 2's least contrast for text, and for the shape of a control.
const (
	textContrast  = 4.5
	shapeContrast = 3
)

type colour [3]uint8

var (
	black = colour{0, 0, 0}
	white = colour{255, 255, 255}
	// In each scheme of site/lib/base.css, the background that is hardest to read on: --sunken.
	lightBackground = colour{0xf0, 0xef, 0xec}
	darkBackground  = colour{0x27, 0x27, 0x2b}
)

// parseColour reads #rrggbb or #rgb, with or without the #.
func parseColour(text string) (colour, error) {
	digits := strings.TrimPrefix(strings.TrimSpace(text), "#")
	if len(digits) == 3 {
		digits = string([]byte{digits[0], digits[0], digits[1], digits[1], digits[2], digits[2]})
	}
	channels, err := hex.DecodeString(digits)
	if err != nil || len(channels) != len(colour{}) {
		return colour{}, errors.New("must be a colour in hex, such as #c2410c")
	}
	return colour(channels), nil
}

func (c colour) String() string { return "#" + hex.EncodeToString(c[:]) }

// palette is a brand's colour as one scheme uses it.
type palette struct{ fill, onFill, text colour }

// palettes keeps the colour itself wherever it can be read, and otherwise its nearest shade that can.
func (c colour) palettes() (light, dark palette) {
	light = palette{fill: c, text: c.shade(black, lightBackground, textContrast)}
	dark = palette{fill: c.shade(white, darkBackground, shapeContrast), text: c.shade(white, darkBackground, textContrast)}
	light.onFill = light.fill.textColour()
	dark.onFill = dark.fill.textColour()
	return light, dark
}

func (c colour) style() string {
	light, dark := c.palettes()
	return fmt.Sprintf("%s@media (prefers-color-scheme:dark){%s}", light.rule(), dark.rule())
}

func (p palette) rule() string {
	return fmt.Sprintf(":root{--brand:%s;--on-brand:%s;--brand-text:%s}", p.fill, p.onFill, p.text)
}

// textColour is the colour of text on c. Where white has too little contrast, black always has enough.
func (c colour) textColour() colour {
	if contrast(c, white) >= textContrast {
		return white
	}
	return black
}

// shade moves c towards black or white until it stands out from the background.
func (c colour) shade(towards, background colour, least float64) colour {
	const steps = 50
	for step := range steps {
		var mixed colour
		for i := range mixed {
			mixed[i] = uint8((int(c[i])*(steps-step) + int(towards[i])*step) / steps)
		}
		if contrast(mixed, background) >= least {
			return mixed
		}
	}
	return towards
}

func contrast(a, b colour) float64 {
	x, y := a.luminance()+0.05, b.luminance()+0.05
	return max(x, y) / min(x, y)
}

func (c colour) luminance() float64 {
	linear := func(channel uint8) float64 {
		value := float64(channel) / 255
		if value <= 0.04045 {
			return value / 12.92
		}
		return math.Pow((value+0.055)/1.055, 2.4)
	}
	return 0.2126*linear(c[0]) + 0.7152*linear(c[1]) + 0.0722*linear(c[2])
}
