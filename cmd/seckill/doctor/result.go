package doctor

import "fmt"

// Outcome is how a check ended.
type Outcome string

// Only Fail makes the whole run fail.
const (
	Pass          Outcome = "pass"
	Fail          Outcome = "fail"
	NotApplicable Outcome = "not_applicable"
	Skipped       Outcome = "skipped"
)

// Result is what one check found.
type Result struct {
	Name    string  `json:"name"`
	Outcome Outcome `json:"outcome"`
	Detail  string  `json:"detail"`
	// Fix says what to do about a failure.
	Fix string `json:"fix,omitempty"`
}

func passed(detail string) Result { return Result{Outcome: Pass, Detail: detail} }

func failed(detail, fix string) Result { return Result{Outcome: Fail, Detail: detail, Fix: fix} }

func notApplicable(detail string) Result { return Result{Outcome: NotApplicable, Detail: detail} }

// couldNotTry is the failure of a check that did not get as far as its own question.
func couldNotTry(err error) Result {
	return failed(
		fmt.Sprintf("It could not be tried: %v.", err),
		"Fix any failure above, and run doctor again. The stack's log group has the functions' errors.",
	)
}
