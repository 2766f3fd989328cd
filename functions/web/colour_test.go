package web

import (
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"
)

func TestContrastMatchesPublishedValues(t *testing.T) {
	assert.InDelta(t, 21, contrast(black, white), 0.001)
	assert.InDelta(t, 4.54, contrast(colour{0x76, 0x76, 0x76}, white), 0.005)
	assert.InDelta(t, 8.59, contrast(colour{0, 0, 0xff}, white), 0.005)
}

func TestAnyBrandColourCanBeRead(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		brand := rapid.Make[colour]().Draw(t, "brand")
		light, dark := brand.palettes()
		assert.Equal(t, brand, light.fill)
		assert.GreaterOrEqual(t, contrast(dark.fill, darkBackground), 3.0)
		for _, pair := range [][2]colour{{light.onFill, light.fill}, {dark.onFill, dark.fill}, {light.text, lightBackground}, {dark.text, darkBackground}} {
			assert.GreaterOrEqual(t, contrast(pair[0], pair[1]), 4.5, "%s on %s", pair[0], pair[1])
		}
	})
}

func TestGroundsAreTheStyleSheets(t *testing.T) {
	sheet, err := os.ReadFile("site/lib/base.css")
	require.NoError(t, err)
	assert.Regexp(t, "(?s)--sunken: "+lightBackground.String()+".*dark.*--sunken: "+darkBackground.String(), string(sheet))
}

func TestColoursAreReadAsTyped(t *testing.T) {
	for _, typed := range []string{"#ffaa00", "FFAA00", " #Fa0 ", "fa0"} {
		got, err := parseColour(typed)
		require.NoError(t, err)
		assert.Equal(t, "#ffaa00", got.String())
	}
}
