package challenge

import (
	"image"
	"image/color"
	"math"
	"math/rand/v2"
	"strconv"
)

const (
	sliderWidth, sliderHeight = 320, 160
	pieceSize                 = 56
	sliderTolerance           = 5
)

// createSlider cuts a jigsaw piece from a picture, clear of the left edge where the piece starts.
func createSlider(random *rand.Rand) (Challenge, string, error) {
	picture := backdrop(sliderWidth, sliderHeight, 90, random)
	gap := image.Pt(pieceSize+random.IntN(sliderWidth-2*pieceSize), 1+random.IntN(sliderHeight-pieceSize-1))
	piece := image.NewRGBA(image.Rect(0, 0, pieceSize, pieceSize))
	shadow, rim := color.RGBA{R: 30, G: 30, B: 40, A: 255}, color.RGBA{R: 20, G: 20, B: 20, A: 255}
	for y := range pieceSize {
		for x := range pieceSize {
			depth := depthInPiece(float64(x), float64(y))
			behind := picture.RGBAAt(gap.X+x, gap.Y+y)
			piece.SetRGBA(x, y, blend(color.RGBA{}, blend(rim, behind, depth-2), depth))
			picture.SetRGBA(gap.X+x, gap.Y+y, blend(behind, shadow, min(depth, 0.8)))
		}
	}
	challenge, err := visual("Slide the piece into the gap.", picture)
	if err != nil {
		return challenge, "", err
	}
	challenge.PieceSize = pieceSize
	challenge.PieceY = gap.Y
	challenge.Piece, err = pngURI(piece)
	return challenge, strconv.Itoa(gap.X), err
}

// depthInPiece is how far a point lies inside a square with knobs at the top and right and a
// socket at the left. It is negative outside.
func depthInPiece(x, y float64) float64 {
	const centreX, centreY, half, knob = 22, 33, 21, 8
	disc := func(atX, atY float64) float64 { return knob - math.Hypot(x-atX, y-atY) }
	square := half - max(math.Abs(x-centreX), math.Abs(y-centreY))
	return min(max(square, disc(centreX, centreY-half-3), disc(centreX+half+3, centreY)), -disc(centreX-half+3, centreY))
}
