package challenge

import (
	"encoding/base64"
	"encoding/json"
	"image"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	altcha "github.com/altcha-org/altcha-lib-go"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestAnswersAsPeopleTypeThem(t *testing.T) {
	payload, err := json.Marshal(altcha.Payload{Algorithm: "SHA-256", Number: 1234})
	require.NoError(t, err)
	for _, row := range []struct {
		kind, answer string
		right, wrong []string
	}{
		{"image", "AC3K7", []string{"ac3k7", "A C 3 K 7", "ａＣ３ｋ\u3000７"}, []string{"AC3K", "AC3K77", "AC3K4"}},
		{"math", "42", []string{"４２", "4 2", "042", "42.0"}, []string{"43", "-42", "NaN", "40+2"}},
		{"slider", "100", []string{"95", "105", "102.6"}, []string{"94", "105.5", "Inf", "NaN"}},
		{"work", "1234", []string{"1234", base64.StdEncoding.EncodeToString(payload)}, []string{"1235", "e30="}},
	} {
		for _, typed := range row.right {
			assert.True(t, puzzles[row.kind].accepts(typed, row.answer), typed)
		}
		for _, typed := range row.wrong {
			assert.False(t, puzzles[row.kind].accepts(typed, row.answer), typed)
		}
	}
}

func TestAnIDSaysNothingOfItsAnswer(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	ours, err := newSealer("ours")
	require.NoError(t, err)
	theirs, err := newSealer("theirs")
	require.NoError(t, err)
	lengths := map[int]bool{}
	for _, issued := range []record{{Kind: "work", Answer: "7"}, {Kind: "work", Answer: "100000"}, {Kind: "slider", Answer: "263"}, {Kind: "image", Answer: "AC3K7"}} {
		issued.IssuedAt = time.UnixMilli(1_900_000_000_000)
		id := ours.seal(issued, "sale", "ann", random)
		lengths[len(id)] = true
		assert.NotEqual(t, id, ours.seal(issued, "sale", "ann", random))
		_, _, ok := theirs.open(id, "sale", "ann")
		assert.False(t, ok)
		opened, serial, ok := ours.open(id, "sale", "ann")
		require.True(t, ok)
		assert.Equal(t, issued, opened)
		_, respelled, _ := ours.open(id[:9]+"\n"+id[9:], "sale", "ann")
		assert.Equal(t, serial, respelled, "base64 skips line breaks")
		for i := range id {
			_, _, ok := ours.open(id[:i]+string(id[i]^1)+id[i+1:], "sale", "ann")
			assert.False(t, ok, "altered at %d", i)
		}
	}
	assert.Len(t, lengths, 1)
}

func TestNoLetterIsCutOff(t *testing.T) {
	if testing.Short() {
		t.Skip("bulky")
	}
	random := rand.New(rand.NewPCG(2, 2))
	for _, text := range []string{"WWWWW", "MMMMM", "98−9="} {
		for range 20 {
			letters, err := typeset(text, random)
			require.NoError(t, err)
			var inked image.Rectangle
			for i, cover := range letters.Pix {
				if cover > 128 {
					inked = inked.Union(image.Rect(0, 0, 1, 1).Add(image.Pt(i%letters.Stride, i/letters.Stride)))
				}
			}
			require.Greater(t, inked.Dx(), 100, text)
			require.True(t, inked.In(letters.Rect.Inset(3)), "%s is drawn at %v, and will be bent", text, inked)
		}
	}
}

func TestAnswersVaryWidely(t *testing.T) {
	if testing.Short() {
		t.Skip("bulky")
	}
	random := rand.New(rand.NewPCG(3, 3))
	for kind, least := range map[string]int{"image": 100, "work": 98, "slider": 65, "math": 45} {
		answers := map[string]bool{}
		for range 100 {
			challenge, answer, err := puzzles[kind].create(random)
			require.NoError(t, err)
			require.True(t, kind == "work" || strings.HasPrefix(challenge.Image, "data:image/jpeg;base64,"))
			answers[answer] = true
		}
		assert.GreaterOrEqual(t, len(answers), least, kind)
	}
}
