// Mailer receives Seckill's webhooks and turns them into emails to buyers. docs/guides/webhooks.md shows how to run it.
package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"net/mail"
	"net/smtp"
	"os"
	"time"

	standardwebhooks "github.com/standard-webhooks/standard-webhooks/libraries/go"
)

func main() {
	handler, err := configure(os.Getenv, os.Stdout)
	if err != nil {
		log.Fatal(err)
	}
	server := &http.Server{Addr: cmp.Or(os.Getenv("LISTEN_ADDR"), "127.0.0.1:8081"), Handler: handler, ReadTimeout: 10 * time.Second}
	fmt.Println("listening on http://" + server.Addr)
	log.Fatal(server.ListenAndServe())
}

// configure returns a receiver that sends through SMTP_ADDR or, without one, prints to out.
func configure(getenv func(string) string, out io.Writer) (*receiver, error) {
	verifier, err := standardwebhooks.NewWebhook(getenv("WEBHOOK_SECRET"))
	if err != nil {
		return nil, fmt.Errorf("WEBHOOK_SECRET must be the secret that creating the webhook gave: %w", err)
	}
	from, err := mail.ParseAddress(cmp.Or(getenv("MAIL_FROM"), "shop@example.com"))
	if err != nil {
		return nil, fmt.Errorf("MAIL_FROM: %w", err)
	}
	directory := cmp.Or(getenv("SEEN_DIR"), "mailer-seen")
	made := os.MkdirAll(directory, 0o700)
	seen, err := os.OpenRoot(directory)
	if err != nil {
		return nil, fmt.Errorf("SEEN_DIR: %w", errors.Join(made, err))
	}
	send := func(_ string, message []byte) error {
		_, err := fmt.Fprintf(out, "%s\n", message)
		return err
	}
	if server := getenv("SMTP_ADDR"); server != "" {
		host, _, err := net.SplitHostPort(server)
		if err != nil {
			return nil, fmt.Errorf("SMTP_ADDR: %w", err)
		}
		var auth smtp.Auth
		if user := getenv("SMTP_USER"); user != "" {
			auth = smtp.PlainAuth("", user, getenv("SMTP_PASSWORD"), host)
		}
		send = func(to string, message []byte) error {
			return smtp.SendMail(server, auth, from.Address, []string{to}, message)
		}
	}
	return &receiver{verifier: verifier, seen: seen, from: from, send: send}, nil
}
