package main

import (
	"bufio"
	"context"
	_ "embed"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"seckill/shared/platform/token"
	"seckill/tools/bench/rig"
)

const (
	// buyersPerSecond is more than can win in a second, so no winner comes round twice.
	buyersPerSecond = 50_000
	tokenTTL        = 24 * time.Hour
)

//go:embed load.lua
var script []byte

// wrk is the load generator, with its script and its buyers' tokens in dir.
type wrk struct {
	dir     string
	seconds int
	buyers  int
}

// load is a kind of request.
type load struct {
	method, path string
	signedIn     bool
}

// tally is what wrk counted.
type tally struct {
	began time.Time
	// refused answers have a status of 400 or more.
	answers, refused int
	elapsed          time.Duration
}

func (t tally) perSecond() float64 { return float64(t.answers) / t.elapsed.Seconds() }

func newWrk(dir string, seconds int, key *token.Key) (wrk, error) {
	w := wrk{dir: dir, seconds: seconds, buyers: seconds * buyersPerSecond}
	var tokens []byte
	for buyer := range w.buyers {
		minted, err := key.Mint(token.Caller{Subject: rig.BuyerName(buyer)}, time.Now().Add(tokenTTL))
		if err != nil {
			return wrk{}, err
		}
		tokens = append(append(tokens, minted...), '\n')
	}
	return w, errors.Join(
		os.WriteFile(filepath.Join(dir, "tokens"), tokens, 0o600),
		os.WriteFile(filepath.Join(dir, "load.lua"), script, 0o600),
	)
}

func (w wrk) run(ctx context.Context, url string, l load) (tally, error) {
	args := []string{"-t1", "-c" + strconv.Itoa(rig.Connections), "-d" + strconv.Itoa(w.seconds), "--timeout", "30s", "-s", "load.lua", url + l.path, "--", l.method}
	if l.signedIn {
		args = append(args, "tokens")
	}
	command := exec.CommandContext(ctx, "wrk", args...)
	command.Dir, command.Stderr = w.dir, os.Stderr
	stdout, err := command.StdoutPipe()
	if err != nil {
		return tally{}, err
	}
	if err := command.Start(); err != nil {
		return tally{}, err
	}
	var counted tally
	var summary string
	lines := bufio.NewScanner(stdout)
	for lines.Scan() {
		if lines.Text() == "started" {
			counted.began = time.Now()
		} else if rest, ok := strings.CutPrefix(lines.Text(), "counted "); ok {
			summary = rest
		}
	}
	var broken, microseconds int
	_, err = fmt.Sscan(summary, &counted.answers, &counted.refused, &broken, &microseconds)
	if err := errors.Join(command.Wait(), lines.Err(), err); err != nil {
		return tally{}, fmt.Errorf("wrk: %w", err)
	}
	if broken > 0 || counted.answers == 0 {
		return tally{}, fmt.Errorf("wrk got %d answers and %d socket errors", counted.answers, broken)
	}
	counted.elapsed = time.Duration(microseconds) * time.Microsecond
	return counted, nil
}
