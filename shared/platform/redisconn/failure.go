package redisconn

import (
	"context"
	"errors"
	"slices"
	"sync/atomic"

	"github.com/redis/go-redis/v9"
)

// Cause is the kind of thing that made a call fail. It names no host and no secret.
type Cause string

// The causes.
const (
	// CauseSignIn is a handshake that the server refused, for whatever reason.
	CauseSignIn Cause = "sign_in"
	// CauseScript is a command or script that the server refused, or that failed there.
	CauseScript Cause = "script"
	// CauseMemory is a server that is full.
	CauseMemory Cause = "memory"
	// CauseUnreachable is a server that does not answer, or is loading or failing over.
	CauseUnreachable Cause = "unreachable"
)

// outageReplies are the starts of the errors by which a server says that it cannot work.
var outageReplies = []struct {
	cause    Cause
	prefixes []string
}{
	{CauseSignIn, []string{"WRONGPASS", "NOAUTH", "Exceeded limit of IAM Authentication requests", "service is not available"}},
	{CauseScript, []string{"NOPERM"}},
	{CauseMemory, []string{"OOM"}},
	{CauseUnreachable, []string{"LOADING", "READONLY", "CLUSTERDOWN", "MASTERDOWN", "TRYAGAIN", "BUSY", "max number of clients"}},
}

// failure is an error with its cause.
type failure struct {
	error
	cause Cause
}

func (f *failure) Unwrap() error { return f.error }

// CauseOf returns the cause of an error from Do. While the breaker is open, it is what opened it.
func CauseOf(err error) Cause {
	if outage, ok := errors.AsType[*failure](err); ok {
		return outage.cause
	}
	if _, answered := errors.AsType[redis.Error](err); answered {
		return CauseScript
	}
	return CauseUnreachable
}

// outageOf tells a server that cannot work from one that answered a command with an error.
// It returns nil for the latter, and for no error.
func outageOf(err error, inHandshake bool) *failure {
	if err == nil {
		return nil
	}
	if _, answered := errors.AsType[redis.Error](err); !answered {
		return &failure{cause: CauseUnreachable, error: err}
	}
	if inHandshake {
		return &failure{cause: CauseSignIn, error: err}
	}
	for _, replies := range outageReplies {
		if slices.ContainsFunc(replies.prefixes, func(prefix string) bool { return redis.HasErrorPrefix(err, prefix) }) {
			return &failure{cause: replies.cause, error: err}
		}
	}
	return nil
}

// go-redis returns the error of a handshake just as it would that of the command. But it asks for
// credentials when a handshake starts and calls OnConnect when it is done, both with the call's
// context, so a flag there tells the two apart.
type handshakeKey struct{}

func watchHandshake(ctx context.Context) (watched context.Context, inHandshake *atomic.Bool) {
	inHandshake = new(atomic.Bool)
	return context.WithValue(ctx, handshakeKey{}, inHandshake), inHandshake
}

func setInHandshake(ctx context.Context, value bool) {
	if flag, ok := ctx.Value(handshakeKey{}).(*atomic.Bool); ok {
		flag.Store(value)
	}
}
