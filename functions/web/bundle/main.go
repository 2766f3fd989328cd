// Command bundle turns the pages' sources in ../site into the few files in ../dist that the web
// function serves. It is a program of its own so that no function links esbuild.
package main

import (
	"bytes"
	"fmt"
	"io/fs"
	"log"
	"os"
	"path/filepath"
)

// `go generate ./functions/web` runs this in the web function's directory.
const (
	sourceDirectory = "site"
	outputDirectory = "dist"
)

func main() {
	log.SetFlags(0)
	files, err := build(sourceDirectory)
	if err != nil {
		log.Fatal(err)
	}
	if err := write(outputDirectory, files); err != nil {
		log.Fatal(err)
	}
}

// write makes a directory hold these files and no others. It leaves alone those that are up to date.
func write(directory string, files map[string][]byte) error {
	existing, err := read(directory)
	if err != nil {
		return err
	}
	for name := range existing {
		if files[name] != nil {
			continue
		}
		if err := os.Remove(filepath.Join(directory, name)); err != nil {
			return fmt.Errorf("remove the old bundle %s: %w", name, err)
		}
	}
	for name, contents := range files {
		if bytes.Equal(existing[name], contents) {
			continue
		}
		path := filepath.Join(directory, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o750); err != nil {
			return fmt.Errorf("make the directory of %s: %w", name, err)
		}
		if err := os.WriteFile(path, contents, 0o644); err != nil { //nolint:gosec // Files that are published.
			return fmt.Errorf("write the bundle %s: %w", name, err)
		}
	}
	return nil
}

// read returns the files under a directory, by their paths with forward slashes. A missing directory has none.
func read(directory string) (map[string][]byte, error) {
	files := map[string][]byte{}
	root := os.DirFS(directory)
	err := fs.WalkDir(root, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		files[name], err = fs.ReadFile(root, name)
		return err
	})
	if err != nil && !os.IsNotExist(err) {
		return nil, fmt.Errorf("read %s: %w", directory, err)
	}
	return files, nil
}
