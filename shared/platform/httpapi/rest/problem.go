package rest

import (
	"errors"
	"net/http"
	"regexp"
	"strings"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/validation"

	"seckill/shared/platform/httpapi"
	"seckill/shared/seckill"
)

const maxCauses = 5

// huma lets 1e30 and 9900.0 pass as integers, and then gives only the text of encoding/json's error.
var notAnInt64 = regexp.MustCompile(`.*cannot unmarshal number .* field (?:\S*\.)?(\w+) of type int.*`)

// Problem gives huma the schema of our errors. The reply itself is written by httpapi.Problem.
type Problem struct{ httpapi.ProblemDetails } //nolint:errname // It names the schema.

func (p *Problem) Error() string { return p.Detail }

// GetStatus implements huma.StatusError.
func (p *Problem) GetStatus() int { return p.Status }

// ContentType implements huma.ContentTypeFilter.
func (*Problem) ContentType(string) string { return httpapi.ProblemType }

// huma takes its error type and its messages only from package variables.
func init() {
	validation.MsgExpectedRFC3339DateTime = "expected an RFC 3339 time with an offset, such as 2027-03-01T09:00:00+08:00"
	validation.MsgUnexpectedProperty = "this field cannot be set here"
	huma.NewError = func(int, string, ...error) huma.StatusError { return &Problem{} }
	huma.NewErrorWithContext = func(ctx huma.Context, status int, message string, causes ...error) huma.StatusError {
		if status >= http.StatusInternalServerError {
			return callOf(ctx.Context()).fail(errors.Join(append(causes, errors.New(message))...))
		}
		return callOf(ctx.Context()).fail(seckill.Errorf(seckill.CodeInvalid, "%s", explain(message, causes)))
	}
}

func (c *call) fail(err error) *Problem {
	c.err = err
	return &Problem{httpapi.Describe(err)}
}

// explain names each field at fault, and leaves out its value, which may be large.
func explain(message string, causes []error) string {
	var parts []string
	for _, cause := range causes[:min(len(causes), maxCauses)] {
		if detail, ok := errors.AsType[*huma.ErrorDetail](cause); ok {
			part := strings.TrimPrefix(detail.Location, "body.") + ": " + detail.Message
			parts = append(parts, notAnInt64.ReplaceAllString(part, "$1: expected a whole number within its limits, with no decimal point or exponent"))
		} else if cause != nil {
			parts = append(parts, cause.Error())
		}
	}
	if parts == nil {
		return message
	}
	return strings.Join(parts, "; ")
}
