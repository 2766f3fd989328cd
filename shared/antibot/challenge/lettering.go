package challenge

import (
	"image"
	"image/color"
	"math"
	"math/rand/v2"
	"sync"
	"unicode"

	"golang.org/x/image/draw"
	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/f64"
	"golang.org/x/image/math/fixed"
)

const (
	letteringWidth, letteringHeight = 260, 80
	fontPixels                      = 50
	maxTiltRadians                  = 0.35
)

var typeface = sync.OnceValues(func() (*opentype.Font, error) { return opentype.Parse(gobold.TTF) })

// lettering draws text tilted, bent and struck through, all in one ink so that a script cannot filter the strokes out by colour.
func lettering(prompt, text string, random *rand.Rand) (Challenge, error) {
	letters, err := typeset(text, random)
	if err != nil {
		return Challenge{}, err
	}
	picture := backdrop(letteringWidth, letteringHeight, 190, random)
	ink := color.RGBA{R: uint8(random.IntN(80)), G: uint8(random.IntN(80)), B: uint8(random.IntN(80)), A: 255}
	sway, swell := wave(2.5, 60, random), wave(4, 110, random)
	strokes := []func(int) float64{wave(22, 260, random), wave(28, 170, random)}
	for x := range letteringWidth {
		for y := range letteringHeight {
			cover := coverAt(letters, float64(x)+sway(y), float64(y)+swell(x))
			for _, stroke := range strokes {
				cover = max(cover, 1.3-math.Abs(letteringHeight/2+stroke(x)-float64(y)))
			}
			picture.SetRGBA(x, y, blend(picture.RGBAAt(x, y), ink, cover))
		}
	}
	return visual(prompt, picture)
}

// typeset returns a mask of the text, centred, with each character moved and tilted by itself.
func typeset(text string, random *rand.Rand) (*image.Alpha, error) {
	parsed, err := typeface()
	if err != nil {
		return nil, err
	}
	face, err := opentype.NewFace(parsed, &opentype.FaceOptions{Size: fontPixels, DPI: 72})
	if err != nil {
		return nil, err
	}
	letters := image.NewAlpha(image.Rect(0, 0, letteringWidth, letteringHeight))
	left := float64(letteringWidth-font.MeasureString(face, text).Round()) / 2
	for _, character := range text {
		box, glyph, _, advance, _ := face.Glyph(fixed.Point26_6{}, character)
		tilt := spread(maxTiltRadians, random)
		if unicode.IsSymbol(character) {
			tilt /= 4 // A tilted plus reads as times.
		}
		sin, cos := math.Sincos(tilt)
		fromX, fromY := float64(box.Dx())/2, float64(box.Dy())/2
		toX, toY := left+float64(advance.Round())/2, letteringHeight/2+spread(7, random)
		move := f64.Aff3{cos, -sin, toX - cos*fromX + sin*fromY, sin, cos, toY - sin*fromX - cos*fromY}
		draw.BiLinear.Transform(letters, move, glyph, glyph.Bounds(), draw.Over, nil)
		left += float64(advance.Round())
	}
	return letters, nil
}

// coverAt returns a mask's opacity at a point, from 0 to 1, interpolated between pixels.
func coverAt(mask *image.Alpha, x, y float64) float64 {
	left, top := math.Floor(x), math.Floor(y)
	row := func(y int) float64 {
		return (1-(x-left))*float64(mask.AlphaAt(int(left), y).A) + (x-left)*float64(mask.AlphaAt(int(left)+1, y).A)
	}
	return ((1-(y-top))*row(int(top)) + (y-top)*row(int(top)+1)) / 255
}
