package main

import (
	"cmp"
	_ "embed"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
)

// mutantVariable names the one condition that a binary built by conditionOverlay leaves out.
const mutantVariable = "SECKILL_MUTANT"

//go:embed without.go.txt
var withoutSource string

// conditionOverlay returns sources in which any condition can be left out at run time, so that
// one build serves every mutant.
func (p product) conditionOverlay() (map[string]string, error) {
	sources := map[string]string{filepath.Join(p.dynamo.Dir, "without.go"): withoutSource}
	// From the end, so that the offsets of the sites before stay right.
	for _, s := range slices.SortedFunc(slices.Values(p.sites), func(a, b site) int { return cmp.Compare(b.start, a.start) }) {
		source, read := sources[s.file]
		if !read {
			original, err := os.ReadFile(s.file)
			if err != nil {
				return nil, err
			}
			source = string(original)
		}
		sources[s.file] = fmt.Sprintf("%s(%s).UnlessMutated(%q)%s", source[:s.start], source[s.start:s.end], s.name, source[s.end:])
	}
	return sources, nil
}

// writeOverlay stores sources, which are by absolute path, and returns the flag that gives them to the compiler.
func writeOverlay(scratch string, sources map[string]string) (flag string, err error) {
	directory, err := os.MkdirTemp(scratch, "overlay")
	if err != nil {
		return "", err
	}
	replacements := map[string]string{}
	for path, source := range sources {
		replacements[path] = filepath.Join(directory, strconv.Itoa(len(replacements))+".go")
		if err := os.WriteFile(replacements[path], []byte(source), 0o600); err != nil {
			return "", err
		}
	}
	overlay, err := json.Marshal(map[string]map[string]string{"Replace": replacements})
	if err != nil {
		return "", err
	}
	path := filepath.Join(directory, "overlay.json")
	return "-overlay=" + path, os.WriteFile(path, overlay, 0o600)
}
