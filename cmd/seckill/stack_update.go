package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"
	"time"

	"seckill/cmd/seckill/awsstack"
)

// updateFlags belong to the commands that change a stack's parameters.
type updateFlags struct {
	stackFlags
	Yes     bool          `short:"y" help:"Do not ask."`
	DryRun  bool          `help:"Show the plan, and change nothing."`
	Timeout time.Duration `default:"90m" help:"How long to wait for the stack's update. It goes on after that."`
}

func (f updateFlags) openUpdatable(ctx context.Context, parameters ...string) (*awsstack.Stack, error) {
	if f.Stack == nil {
		return nil, errors.New("give --stack NAME")
	}
	if f.Timeout <= 0 {
		return nil, fmt.Errorf("timeout must be more than 0, not %s", f.Timeout)
	}
	stack, err := f.open(ctx)
	if err != nil {
		return nil, err
	}
	return stack, stack.CheckUpdatable(parameters...)
}

// confirm returns an error unless the user agrees.
func (f updateFlags) confirm(ctx context.Context, stdin io.Reader, stdout io.Writer) error {
	if f.Yes {
		return nil
	}
	fmt.Fprint(stdout, "\nGo ahead? [y/N] ")
	// A read from a terminal cannot be cancelled, so Ctrl-C has to be awaited beside it.
	answers := make(chan string, 1)
	go func() {
		line, _ := bufio.NewReader(stdin).ReadString('\n')
		answers <- strings.ToLower(strings.TrimSpace(line))
	}()
	select {
	case answer := <-answers:
		if answer == "y" || answer == "yes" {
			return nil
		}
	case <-ctx.Done():
	}
	return errors.New("nothing was changed; answer y, or give --yes")
}

func (f updateFlags) update(ctx context.Context, stdout io.Writer, stack *awsstack.Stack, changes map[string]string) error {
	ctx, cancel := context.WithTimeout(ctx, f.Timeout)
	defer cancel()
	fmt.Fprintf(stdout, "\nUpdating %s. This takes some minutes.\n", stack.Name)
	if err := stack.Update(ctx, changes); err != nil {
		return err
	}
	warnOfSavedParameters(stdout, changes)
	return nil
}

// warnOfSavedParameters looks for what `sam deploy --guided` saves. Every later deployment sends those
// values again, while it keeps the stack's value of any other parameter.
func warnOfSavedParameters(stdout io.Writer, changes map[string]string) {
	const file = "samconfig.toml"
	saved, err := os.ReadFile(file)
	if err != nil {
		fmt.Fprintf(stdout, "A later sam deploy keeps these values, unless its %s names them.\n", file)
		return
	}
	names := slices.DeleteFunc(slices.Sorted(maps.Keys(changes)), func(name string) bool {
		return !regexp.MustCompile(`\b` + name + `[=,]`).Match(saved)
	})
	if len(names) > 0 {
		fmt.Fprintf(stdout, "WARNING: %s also sets %s. Delete that there, or the next sam deploy will undo this.\n", file, strings.Join(names, ", "))
	}
}
