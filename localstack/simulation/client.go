package simulation

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"hash/crc32"
	"net/http"
	"net/http/httptest"
	"strconv"
	"time"

	"seckill/localstack/faults"
	"seckill/shared/platform/token"
	"seckill/shared/seckill"
)

const maxTries = 60

// fields is a JSON object.
type fields = map[string]any

// client is a buyer or an admin.
type client struct {
	*faults.Actor
	run           *run
	subject       string
	authorization string
	// pass, unless empty, goes with each request.
	pass string
	// own is a buyer's attempts.
	own []*attempt
}

// answer is what a client was told.
type answer struct {
	status int
	body   string
	ID     string       `json:"id"`
	Code   seckill.Code `json:"code"`
}

// failed means that the client cannot know whether its request had an effect.
func (a answer) failed() bool { return a.status >= http.StatusInternalServerError }

func (a answer) String() string { return fmt.Sprintf("%d %s%s", a.status, a.Code, a.ID) }

func (r *run) buyer(a *faults.Actor, name string) *client {
	return r.client(a, name, token.Buyer, r.Options.BuyerSecret)
}

// newcomer is a buyer who has never been seen before.
func (r *run) newcomer(a *faults.Actor) *client { return r.buyer(a, "new"+r.newKey()) }

func (r *run) admin(a *faults.Actor) *client {
	return r.client(a, "admin", token.Admin, r.Options.AdminSecret)
}

func (r *run) client(a *faults.Actor, subject string, role token.Role, secret string) *client {
	signed := must(must(token.NewKey(role, secret)).Mint(token.Caller{Subject: subject}, time.Now().AddDate(1, 0, 0)))
	return &client{Actor: a, run: r, subject: subject, authorization: "Bearer " + signed}
}

func (r *run) newKey() string { return strconv.FormatUint(r.Rand.Uint64()>>16, 36) }

// send makes one request. key is its Idempotency-Key, if not "".
func (c *client) send(method, path, key string, body fields) answer {
	var text []byte
	if body != nil {
		text = must(json.Marshal(body))
	}
	request := httptest.NewRequestWithContext(context.Background(), method, path, bytes.NewReader(text))
	request.RemoteAddr = fmt.Sprintf("[2001:db8:%x::1]:1", uint16(crc32.ChecksumIEEE([]byte(c.subject))))
	request.Header.Set("Authorization", c.authorization)
	if c.pass != "" {
		request.Header.Set("Sale-Pass", c.pass)
	}
	if key != "" {
		request.Header.Set("Idempotency-Key", key)
	}
	c.run.Tracef(c.subject, "%s %s %s", method, path, text)
	response := c.Serve(request)
	told := answer{status: response.StatusCode, body: response.Body}
	_ = json.Unmarshal([]byte(response.Body), &told) // Some answers have no body.
	c.run.Tracef(c.subject, "was told %v", told)
	c.run.expect(!told.failed() || !c.run.healthy, "G6", "%s %s got %v in a healthy system", method, path, told)
	// Every injected fault passes, so none is a reason to tell a client that repeating will not help.
	c.run.expect(told.Code != seckill.CodeInternal, "G6", "%s %s got %v", method, path, told)
	return told
}

// insist repeats a request until its outcome is known.
func (c *client) insist(method, path, key string, body fields) answer {
	told := c.send(method, path, key, body)
	for tries := 1; told.failed() && tries < maxTries; tries++ {
		c.Sleep(500 * ms)
		told = c.send(method, path, key, body)
	}
	c.run.expect(!told.failed(), "G3", "%s %s failed %d times", method, path, maxTries)
	return told
}

// twice does something as a double click does: two times at almost the same instant.
func (c *client) twice(act func(*client)) {
	c.Fork(2, func(a *faults.Actor, _ int) {
		twin := *c
		twin.Actor = a
		a.Sleep(c.run.Draw(faults.Span{Max: 30 * ms}))
		act(&twin)
	})
}

func decode[T any](text string) (value T) {
	must(0, json.Unmarshal([]byte(text), &value))
	return value
}

// must is for errors that only a fault in the simulation itself can cause.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
