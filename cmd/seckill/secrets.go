package main

import (
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"seckill/shared/platform/token"
)

// mintToken signs a token that lasts for ttl.
func mintToken(role token.Role, caller token.Caller, ttl time.Duration) (string, error) {
	key, err := loadKey(role)
	if err != nil {
		return "", err
	}
	return key.Mint(caller, time.Now().Add(ttl))
}

// loadKey returns the role's key, from the environment or else from the file that dev uses.
func loadKey(role token.Role) (*token.Key, error) {
	secret, err := loadSecret(role)
	if err != nil {
		return nil, err
	}
	return token.NewKey(role, secret)
}

// loadKeys returns the keys of both roles, for a command that acts as buyers and as an admin.
func loadKeys() (buyer, admin *token.Key, err error) {
	buyer, err = loadKey(token.Buyer)
	if err != nil {
		return nil, nil, err
	}
	admin, err = loadKey(token.Admin)
	return buyer, admin, err
}

// loadSecret returns a secret that is long enough, or an error that says where the bad one is.
func loadSecret(role token.Role) (string, error) {
	source := role.SecretVariable
	secret := os.Getenv(source)
	if secret == "" {
		directory, err := os.UserConfigDir()
		if err != nil {
			return "", fmt.Errorf("%s is not set, and there is nowhere to keep a random secret: %w", source, err)
		}
		path := filepath.Join(directory, "seckill", "secrets.json")
		kept, err := readSecrets(path)
		if err != nil {
			return "", fmt.Errorf("%s is not set, and %s cannot be used: %w", source, path, err)
		}
		secret = kept[source]
		source += " in " + path
	}
	if _, err := token.NewKey(role, secret); err != nil {
		return "", fmt.Errorf("%s: %w", source, err)
	}
	return secret, nil
}

// readSecrets returns the file's secrets by variable name. The first command to need it makes it.
func readSecrets(path string) (map[string]string, error) {
	text, err := os.ReadFile(path) //nolint:gosec // The user's own configuration.
	if errors.Is(err, fs.ErrNotExist) {
		if err := createSecrets(path); err != nil {
			return nil, err
		}
		text, err = os.ReadFile(path) //nolint:gosec // As above.
	}
	if err != nil {
		return nil, err
	}
	var secrets map[string]string
	if err := json.Unmarshal(text, &secrets); err != nil {
		return nil, fmt.Errorf("delete it to get new secrets: %w", err)
	}
	return secrets, nil
}

// createSecrets links a finished file into place. A link never replaces a file, so of two
// commands that start at once one wins, and neither can read half of it.
func createSecrets(path string) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	draft, err := os.CreateTemp(filepath.Dir(path), "secrets-*") // Mode 0600.
	if err != nil {
		return err
	}
	defer func() { _ = os.Remove(draft.Name()) }()
	err = json.NewEncoder(draft).Encode(map[string]string{
		token.Buyer.SecretVariable: rand.Text() + rand.Text(),
		token.Admin.SecretVariable: rand.Text() + rand.Text(),
	})
	if err := errors.Join(err, draft.Close()); err != nil {
		return err
	}
	if err := os.Link(draft.Name(), path); !errors.Is(err, fs.ErrExist) {
		return err
	}
	return nil
}
