package main

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"seckill/shared/platform/token"
)

// freshSecrets gives the test a user with no secrets yet, and returns where they will be kept.
func freshSecrets(t *testing.T) string {
	t.Helper()
	for _, name := range []string{"HOME", "XDG_CONFIG_HOME", "AppData"} {
		t.Setenv(name, t.TempDir())
	}
	t.Setenv(token.Buyer.SecretVariable, "")
	t.Setenv(token.Admin.SecretVariable, "")
	directory, err := os.UserConfigDir()
	require.NoError(t, err)
	return filepath.Join(directory, "seckill", "secrets.json")
}

func TestCommandsThatStartTogetherShareOnePrivateFile(t *testing.T) {
	path := freshSecrets(t)
	secrets := make([]string, 16)
	var starting sync.WaitGroup
	for i := range secrets {
		starting.Go(func() {
			var err error
			secrets[i], err = loadSecret(token.Buyer)
			assert.NoError(t, err)
		})
	}
	starting.Wait()
	assert.Len(t, slices.Compact(secrets), 1)

	admin, err := loadSecret(token.Admin)
	require.NoError(t, err)
	assert.NotEqual(t, secrets[0], admin)
	info, err := os.Stat(path)
	require.NoError(t, err)
	assert.Equal(t, os.FileMode(0o600), info.Mode())
	files, err := os.ReadDir(filepath.Dir(path))
	require.NoError(t, err)
	assert.Len(t, files, 1, "no draft is left")
}

func TestTheEnvironmentComesFirst(t *testing.T) {
	path := freshSecrets(t)
	t.Setenv(token.Buyer.SecretVariable, strings.Repeat("s", 32))
	secret, err := loadSecret(token.Buyer)
	require.NoError(t, err)
	assert.Equal(t, strings.Repeat("s", 32), secret)
	assert.NoFileExists(t, path)

	t.Setenv(token.Buyer.SecretVariable, "hunter2")
	_, err = loadSecret(token.Buyer)
	assert.EqualError(t, err, "SECKILL_BUYER_SECRET: the secret has 7 bytes and needs 32 or more")
}

func TestADamagedSecretsFileIsNamedAndKept(t *testing.T) {
	path := freshSecrets(t)
	require.NoError(t, os.MkdirAll(filepath.Dir(path), 0o700))
	for _, damaged := range []string{"{", "{}"} {
		require.NoError(t, os.WriteFile(path, []byte(damaged), 0o600))
		_, err := loadSecret(token.Admin)
		assert.ErrorContains(t, err, path)
	}
}

func TestTokenCommand(t *testing.T) {
	freshSecrets(t)
	for role, test := range map[token.Role]struct {
		command tokenCommand
		want    token.Caller
	}{
		token.Buyer: {tokenCommand{Buyer: "买家", TTL: time.Hour}, token.Caller{Subject: "买家"}},
		token.Admin: {tokenCommand{Admin: "me", Scope: " Read", TTL: time.Hour}, token.Caller{Subject: "me", Scope: "read"}},
	} {
		minted, err := test.command.mint(t.Context())
		require.NoError(t, err)
		key, err := loadKey(role)
		require.NoError(t, err)
		caller, err := key.Verify("Bearer "+minted, time.Now())
		require.NoError(t, err)
		assert.Equal(t, test.want, caller)
		_, err = key.Verify("Bearer "+minted, time.Now().Add(time.Hour))
		require.ErrorContains(t, err, "expired")
	}
	for want, command := range map[string]tokenCommand{
		"--buyer ID or --admin NAME": {TTL: time.Hour},
		"--ttl must be":              {Buyer: "a", TTL: -time.Hour},
		"read, support, warehouse":   {Admin: "a", Scope: "intern", TTL: time.Hour},
		"--scope is for admins":      {Buyer: "a", Scope: "read", TTL: time.Hour},
		"1 to 255 characters":        {Buyer: strings.Repeat("a", 256), TTL: time.Hour},
	} {
		_, err := command.mint(t.Context())
		assert.ErrorContains(t, err, want)
	}
}
