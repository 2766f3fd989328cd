package scenario

import (
	"bytes"
	"context"
	"crypto/aes"
	"crypto/cipher"
	"crypto/hkdf"
	"crypto/sha256"
	"encoding/base64"
	"encoding/hex"
	"encoding/json"
	"image"
	"image/color"
	"io"
	"net/http"
	"net/http/httptest"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	smithyhttp "github.com/aws/smithy-go/transport/http"
	"github.com/redis/go-redis/v9"
	"github.com/stretchr/testify/require"

	"seckill/localstack/stacktest"
	"seckill/shared/antibot/challenge"
	"seckill/shared/platform"
	"seckill/shared/platform/token"
	"seckill/shared/seckill"
)

func (w *world) pose(buyer, sale string, body any) (posed challenge.Challenge) {
	w.t.Helper()
	w.Buyer(buyer).Post("/api/sales/"+sale+"/challenges", body).Expect(http.StatusCreated).Decode(&posed)
	return posed
}

func (w *world) answer(buyer, sale, id, answer string) stacktest.Response {
	return w.Buyer(buyer).Post("/api/sales/"+sale+"/passes", fields{"challengeId": id, "answer": answer})
}

// postFrom calls one of a sale's routes in memory, since a real request can only come from loopback.
// Each request claims in its headers to come from 192.0.2.99.
func (w *world) postFrom(address, buyer, sale, route string, body fields) stacktest.Response {
	text, err := json.Marshal(body)
	require.NoError(w.t, err)
	request := httptest.NewRequestWithContext(w.t.Context(), http.MethodPost, "/api/sales/"+sale+"/"+route, bytes.NewReader(text))
	request.RemoteAddr = address + ":443"
	request.Header = http.Header{
		"Authorization":   {"Bearer " + w.Token(token.Buyer, token.Caller{Subject: buyer}, time.Now().AddDate(1, 0, 0))},
		"Content-Type":    {"application/json"},
		"X-Forwarded-For": {"192.0.2.99"}, "X-Real-Ip": {"192.0.2.99"}, "Cloudfront-Viewer-Address": {"192.0.2.99:443"},
	}
	recorder := httptest.NewRecorder()
	w.ServeHTTP(recorder, request)
	return stacktest.Response{Status: recorder.Code, Header: recorder.Header(), Body: recorder.Body.Bytes()}
}

// solve does work and sliders as a client would. A test cannot read, so for the rest it opens the id
// with the stack's secret.
func (w *world) solve(buyer, sale string, posed challenge.Challenge) string {
	switch posed.Kind {
	case "work":
		for number := range int(posed.MaxNumber) + 1 {
			if sum := sha256.Sum256([]byte(posed.Salt + strconv.Itoa(number))); hex.EncodeToString(sum[:]) == posed.Challenge {
				return strconv.Itoa(number)
			}
		}
		require.Fail(w.t, "the work has no solution")
	case "slider":
		return strconv.Itoa(darkestPlace(w.t, posed))
	}
	key, err := hkdf.Key(sha256.New, []byte(w.Options.BuyerSecret), nil, "seckill challenge 1", 32)
	require.NoError(w.t, err)
	block, err := aes.NewCipher(key)
	require.NoError(w.t, err)
	gcm, err := cipher.NewGCMWithRandomNonce(block)
	require.NoError(w.t, err)
	sealed, err := base64.RawURLEncoding.DecodeString(posed.ID)
	require.NoError(w.t, err)
	record, err := gcm.Open(nil, nil, sealed, []byte(seckill.Digest(sale, buyer)))
	require.NoError(w.t, err)
	return strings.Fields(string(record))[1]
}

// darkestPlace slides the piece along its row to where it covers the least light.
func darkestPlace(t *testing.T, posed challenge.Challenge) (best int) {
	picture, piece, least := decodePicture(t, posed.Image), decodePicture(t, posed.Piece), 1<<30
	for left := range posed.Width - posed.PieceSize {
		light := 0
		for i := range posed.PieceSize * posed.PieceSize {
			x, y := i%posed.PieceSize, i/posed.PieceSize
			if _, _, _, cover := piece.At(x, y).RGBA(); cover > 0 {
				grey, _, _, _ := color.GrayModel.Convert(picture.At(left+x, posed.PieceY+y)).RGBA()
				light += int(grey >> 8)
			}
		}
		if light < least {
			best, least = left, light
		}
	}
	return best
}

func decodePicture(t *testing.T, uri string) image.Image {
	mediaType, data, _ := strings.Cut(uri, ";base64,")
	picture, format, err := image.Decode(base64.NewDecoder(base64.StdEncoding, strings.NewReader(data)))
	require.NoError(t, err)
	require.Equal(t, "data:image/"+format, mediaType)
	return picture
}

// admitSendsTwice does to each of admit's calls to a store what its client does when an answer is lost.
func admitSendsTwice() stacktest.Option {
	return stacktest.Customize(func(function string, host *platform.Host) {
		if function != "AdmitFunction" {
			return
		}
		opened, next := host.Opened, host.AWS.HTTPClient
		host.Opened = func(pool io.Closer) {
			if client, ok := pool.(redis.UniversalClient); ok {
				client.AddHook(echoHook{})
			}
			opened(pool)
		}
		host.AWS.HTTPClient = aws.HTTPClient(smithyhttp.ClientDoFunc(func(request *http.Request) (*http.Response, error) {
			body, err := io.ReadAll(request.Body)
			if err != nil {
				return nil, err
			}
			first := request.Clone(request.Context())
			first.Body, request.Body = io.NopCloser(bytes.NewReader(body)), io.NopCloser(bytes.NewReader(body))
			if lost, err := next.Do(first); err == nil {
				_ = lost.Body.Close()
			}
			return next.Do(request)
		}))
	})
}

type echoHook struct{}

func (echoHook) ProcessPipelineHook(next redis.ProcessPipelineHook) redis.ProcessPipelineHook {
	return next
}

func (echoHook) DialHook(next redis.DialHook) redis.DialHook { return next }

func (echoHook) ProcessHook(next redis.ProcessHook) redis.ProcessHook {
	return func(ctx context.Context, command redis.Cmder) error {
		_ = next(ctx, command)
		return next(ctx, command)
	}
}
