// Package servers runs real server processes on free loopback ports, and breaks them on request.
package servers

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"time"
)

const (
	// OpenSearch takes over a minute to start on a busy machine.
	startTimeout = 4 * time.Minute
	stopTimeout  = 10 * time.Second
	pollInterval = 20 * time.Millisecond
	logTailBytes = 4 << 10
)

// Spec says how to run a server.
type Spec struct {
	Program string
	Args    []string
	// Env is added to Environ.
	Env []string
	// URL is where the server listens.
	URL string
	// Ready returns nil once the server answers.
	Ready func(ctx context.Context) error
}

// Process is a server. Its methods must not be called concurrently.
type Process struct {
	Spec
	// Dir is its working directory, which lasts until Stop.
	Dir string

	command *exec.Cmd
	exited  chan struct{}
}

// Start runs a server and waits until it is ready. ctx bounds only the wait.
func Start(ctx context.Context, spec Spec) (*Process, error) {
	dir, err := os.MkdirTemp("", "seckill-server-")
	if err != nil {
		return nil, err
	}
	p := &Process{Spec: spec, Dir: dir}
	if err := p.Restart(ctx); err != nil {
		return nil, errors.Join(err, os.RemoveAll(dir))
	}
	return p, nil
}

// Restart kills the server if it runs, and starts it on the same port and directory.
func (p *Process) Restart(ctx context.Context) error {
	p.Kill()
	log, err := os.OpenFile(p.logPath(), os.O_CREATE|os.O_WRONLY|os.O_APPEND, 0o600)
	if err != nil {
		return err
	}
	defer log.Close()
	command := exec.CommandContext(context.WithoutCancel(ctx), p.Program, p.Args...)
	command.Dir, command.Env = p.Dir, append(Environ(), p.Env...)
	command.Stdout, command.Stderr = log, log
	if err := command.Start(); err != nil {
		return err
	}
	exited := make(chan struct{})
	p.command, p.exited = command, exited
	go func() {
		_ = command.Wait() // ProcessState has the outcome.
		close(exited)
	}()
	if err := p.await(ctx); err != nil {
		p.Kill()
		return fmt.Errorf("starting %s: %w\n%s", filepath.Base(p.Program), err, p.Log())
	}
	return nil
}

func (p *Process) await(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, startTimeout)
	defer cancel()
	var last error
	for {
		select {
		case <-p.exited:
			return fmt.Errorf("it ended: %s", p.command.ProcessState)
		case <-ctx.Done():
			return errors.Join(ctx.Err(), last)
		case <-time.After(pollInterval):
		}
		last = p.Ready(ctx)
		if last == nil {
			return nil
		}
	}
}

// Kill is kill -9. It returns once the process is gone.
func (p *Process) Kill() {
	if p.command != nil {
		_ = p.command.Process.Kill() // Fails only if it is gone already.
		<-p.exited
	}
}

// Freeze stops the process where it is. Its connections stay open, and nothing answers.
func (p *Process) Freeze() error { return p.command.Process.Signal(syscall.SIGSTOP) }

// Thaw undoes Freeze.
func (p *Process) Thaw() error { return p.command.Process.Signal(syscall.SIGCONT) }

// Stop asks the server to end, kills it if it will not, and removes its directory.
func (p *Process) Stop() {
	_ = p.Thaw() // These signals fail only if it is gone already.
	_ = p.command.Process.Signal(syscall.SIGTERM)
	select {
	case <-p.exited:
	case <-time.After(stopTimeout):
		p.Kill()
	}
	_ = os.RemoveAll(p.Dir) // A leftover in the temporary directory does no harm.
}

// Log returns the end of what the server has printed.
func (p *Process) Log() string {
	text, err := os.ReadFile(p.logPath())
	if err != nil {
		return err.Error()
	}
	return string(text[max(0, len(text)-logTailBytes):])
}

func (p *Process) logPath() string { return filepath.Join(p.Dir, "output.log") }

// FreeAddress returns a loopback host and port that nothing listens on.
func FreeAddress(ctx context.Context) (string, error) {
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", "127.0.0.1:0")
	if err != nil {
		return "", err
	}
	return listener.Addr().String(), listener.Close()
}

// Listens is a readiness check that passes once the address takes connections.
func Listens(address string) func(context.Context) error {
	return func(ctx context.Context) error {
		connection, err := new(net.Dialer).DialContext(ctx, "tcp", address)
		if err != nil {
			return err
		}
		return connection.Close()
	}
}

// Answers is a readiness check that passes once a GET of the URL gives 200.
func Answers(url string) func(context.Context) error {
	return func(ctx context.Context) error {
		request, err := http.NewRequestWithContext(ctx, http.MethodGet, url, nil)
		if err != nil {
			return err
		}
		request.Close = true
		response, err := http.DefaultClient.Do(request)
		if err != nil {
			return err
		}
		defer response.Body.Close()
		if response.StatusCode != http.StatusOK {
			return fmt.Errorf("%s answers %s", url, response.Status)
		}
		return nil
	}
}
