package challenge

import (
	"bytes"
	"encoding/base64"
	"image"
	"image/color"
	"image/jpeg"
	"image/png"
	"math"
	"math/rand/v2"

	"seckill/shared/seckill"
)

// visual returns the part that all challenges with a picture have.
func visual(prompt string, picture image.Image) (Challenge, error) {
	var file bytes.Buffer
	err := jpeg.Encode(&file, picture, nil)
	size := picture.Bounds().Size()
	return Challenge{Prompt: prompt, Image: dataURI("image/jpeg", &file), Width: size.X, Height: size.Y, Alternative: seckill.ChallengeWork}, err
}

func pngURI(picture image.Image) (string, error) {
	var file bytes.Buffer
	err := png.Encode(&file, picture)
	return dataURI("image/png", &file), err
}

func dataURI(mediaType string, file *bytes.Buffer) string {
	return "data:" + mediaType + ";base64," + base64.StdEncoding.EncodeToString(file.Bytes())
}

// backdrop paints overlapping discs whose channels are all at least as light as darkest.
func backdrop(width, height int, darkest uint8, random *rand.Rand) *image.RGBA {
	const discs = 40
	picture := image.NewRGBA(image.Rect(0, 0, width, height))
	channel := func() uint8 { return darkest + uint8(random.IntN(256-int(darkest))) }
	for disc := range discs {
		centre := image.Pt(random.IntN(width), random.IntN(height))
		radius := height/10 + random.IntN(height/3)
		if disc == 0 {
			radius = width + height // The first disc covers the whole picture.
		}
		colour := color.RGBA{R: channel(), G: channel(), B: channel(), A: 255}
		box := image.Rect(-radius, -radius, radius, radius).Add(centre).Intersect(picture.Rect)
		for y := box.Min.Y; y < box.Max.Y; y++ {
			for x := box.Min.X; x < box.Max.X; x++ {
				dx, dy := x-centre.X, y-centre.Y
				if dx*dx+dy*dy < radius*radius {
					picture.SetRGBA(x, y, colour)
				}
			}
		}
	}
	return picture
}

// blend moves a colour towards another by a share, which it keeps between 0 and 1.
func blend(from, to color.RGBA, share float64) color.RGBA {
	share = min(max(share, 0), 1)
	mix := func(a, b uint8) uint8 { return uint8(float64(a) + share*(float64(b)-float64(a))) }
	return color.RGBA{R: mix(from.R, to.R), G: mix(from.G, to.G), B: mix(from.B, to.B), A: mix(from.A, to.A)}
}

// wave returns a sine of this height, with a random phase and about this length.
func wave(height, length float64, random *rand.Rand) func(at int) float64 {
	phase := random.Float64() * 2 * math.Pi
	step := 2 * math.Pi / (length * (1 + spread(0.25, random)))
	return func(at int) float64 { return height * math.Sin(phase+step*float64(at)) }
}

// spread returns a number between -most and most.
func spread(most float64, random *rand.Rand) float64 { return most * (2*random.Float64() - 1) }
