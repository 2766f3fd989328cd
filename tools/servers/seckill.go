package servers

import (
	"context"
	"crypto/rand"
	"errors"
	"os/exec"

	"seckill/cmd/seckill/rehearsal"
	"seckill/shared/platform/apiclient"
	"seckill/shared/platform/token"
)

const apiConnections = 256

// Seckill is the real binary and the secrets that its commands share.
type Seckill struct {
	Program                  string
	BuyerSecret, AdminSecret string
}

// BuildSeckill compiles the binary and makes up secrets for it.
func BuildSeckill(ctx context.Context) (Seckill, error) {
	program, err := Build(ctx, "cmd/seckill")
	return Seckill{Program: program, BuyerSecret: rand.Text() + rand.Text(), AdminSecret: rand.Text() + rand.Text()}, err
}

// Dev starts `seckill dev` with no demo data and with these further flags.
func (s Seckill) Dev(ctx context.Context, flags ...string) (*Process, error) {
	return s.Demo(ctx, append([]string{"--empty"}, flags...)...)
}

// Demo starts `seckill dev` as a newcomer does.
func (s Seckill) Demo(ctx context.Context, flags ...string) (*Process, error) {
	return startAt(ctx, func(address, _, _ string) Spec {
		url := "http://" + address
		return Spec{
			Program: s.Program, Args: append([]string{"dev", "--addr", address}, flags...), Env: s.secrets(),
			URL: url, Ready: Answers(url + "/api/health"),
		}
	})
}

// Command prepares any other command, such as rehearse.
func (s Seckill) Command(ctx context.Context, args ...string) *exec.Cmd {
	command := exec.CommandContext(ctx, s.Program, args...)
	command.Env = append(Environ(), s.secrets()...)
	return command
}

// Target returns a client of a deployment that has these secrets, and its keys.
func (s Seckill) Target(url string) (rehearsal.Target, error) {
	api, apiErr := apiclient.New(url, apiConnections)
	buyerKey, buyerErr := token.NewKey(token.Buyer, s.BuyerSecret)
	adminKey, adminErr := token.NewKey(token.Admin, s.AdminSecret)
	return rehearsal.Target{API: api, BuyerKey: buyerKey, AdminKey: adminKey}, errors.Join(apiErr, buyerErr, adminErr)
}

func (s Seckill) secrets() []string {
	return []string{token.Buyer.SecretVariable + "=" + s.BuyerSecret, token.Admin.SecretVariable + "=" + s.AdminSecret}
}
