// Package httpapi reads API Gateway's events and writes its replies. It links no router, so that
// buy, which has one route, pays for none.
package httpapi

import (
	"context"
	"encoding/base64"
	"net/netip"
	"strings"
	"unicode/utf8"

	"github.com/aws/aws-lambda-go/events"

	"seckill/shared/seckill"
)

// MaxBodyBytes bounds the body of every request.
const MaxBodyBytes = 128 << 10

// ErrBodyTooLarge is the refusal of a body past MaxBodyBytes.
var ErrBodyTooLarge = seckill.Errorf(seckill.CodeTooLarge, "the body is larger than the limit of %d bytes", MaxBodyBytes)

// Request is the event of a REST API's proxy integration.
type Request = events.APIGatewayProxyRequest

// Response is the answer to a Request.
type Response = events.APIGatewayProxyResponse

// Handler is a function behind API Gateway. It answers faults itself and returns no error,
// which would reach the client as a 502 in another format.
type Handler = func(context.Context, *Request) (Response, error)

// Header returns a header by its canonical name. API Gateway keeps the client's letter case.
func Header(request *Request, name string) string {
	if value, ok := request.Headers[name]; ok {
		return value
	}
	for sent, value := range request.Headers {
		if strings.EqualFold(sent, name) {
			return value
		}
	}
	return ""
}

// Body returns the text that the client sent.
func Body(request *Request) (string, error) {
	body := request.Body
	if request.IsBase64Encoded {
		decoded, err := base64.StdEncoding.DecodeString(body)
		if err != nil {
			return "", seckill.Errorf(seckill.CodeInvalid, "the body is marked as base64, and is not")
		}
		body = string(decoded)
	}
	if len(body) > MaxBodyBytes {
		return "", ErrBodyTooLarge
	}
	// encoding/json would store U+FFFD in place of each byte that it cannot read.
	if !utf8.ValidString(body) {
		return "", seckill.Errorf(seckill.CodeInvalid, "the body must be JSON in UTF-8, and is in another encoding")
	}
	return body, nil
}

// ClientNetwork is the unit of rate limiting: the IPv4 address or the IPv6 /64 that the platform
// saw. No header that the client can set counts: see BehindEdge.
func ClientNetwork(request *Request) string {
	address, err := netip.ParseAddr(request.RequestContext.Identity.SourceIP)
	if err != nil {
		return "unknown"
	}
	address = address.Unmap()
	if address.Is4() {
		return address.String()
	}
	return netip.PrefixFrom(address, 64).Masked().String()
}
