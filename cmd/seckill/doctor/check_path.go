package doctor

import (
	"context"
	"fmt"

	"seckill/shared/platform/apiclient"
	"seckill/shared/seckill"
)

// awkwardText changes if it is decoded twice, or as a form is. A SKU or a buyer's id may be such text.
const awkwardText = "a/b c+d%41 鞋"

var encodedPathCheck = check{name: "encoded-path", run: checkEncodedPath}

func checkEncodedPath(ctx context.Context, s *session) Result {
	const fix = "Something in front of the functions decodes the path. If that is a proxy of yours, have it pass the path on as it came. " +
		"Until then, use only letters, digits, - and _ in SKUs and buyers' ids."
	var seen diagnostics
	_, err := get(ctx, s.admin, diagnosticsPath(awkwardText), &seen)
	switch {
	case apiclient.Transient(err) || apiclient.ProblemOf(err).Code == seckill.CodeUnauthorized:
		return couldNotTry(err)
	case err != nil:
		return failed(fmt.Sprintf("A path with %q was refused: %v.", awkwardText, err), fix)
	case seen.Probe != awkwardText:
		return failed(fmt.Sprintf("%q in a path arrived as %q.", awkwardText, seen.Probe), fix)
	}
	return passed(fmt.Sprintf("%q in a path arrives unchanged.", awkwardText))
}
