package main

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"regexp"
)

// A catalogue has a section for each app, one for the scripts that the apps share, and one for the
// notice that a page shows before its script has run.
const (
	sharedSection = "lib"
	noticeSection = "notice"
)

// messages are the English texts that the sources translate: for each section, each message and a file that has it.
type messages map[string]map[string]string

const stringLiteral = `("(?:[^"\\\n]|\\.)*")`

var (
	// The literal is optional, so that a call without one is found and refused.
	callInScript = regexp.MustCompile(`\b(?:t|tMarkup)\(\s*` + stringLiteral + `?`)
	callInNotice = regexp.MustCompile(`\bt ` + stringLiteral)
)

// findMessages reads the messages out of the sources. One that lib uses too belongs only to lib's section.
func findMessages(site fs.FS) (messages, error) {
	found := messages{}
	var err error
	found[noticeSection], err = findCalls(site, noticeFile, callInNotice)
	if err != nil {
		return nil, err
	}
	found[sharedSection], err = findCalls(site, sharedSection, callInScript)
	if err != nil {
		return nil, err
	}
	for _, app := range apps {
		found[app], err = findCalls(site, app, callInScript)
		if err != nil {
			return nil, err
		}
		maps.DeleteFunc(found[app], func(message, _ string) bool { return found[sharedSection][message] != "" })
	}
	return found, nil
}

// findCalls returns the message of each call in a file or under a directory, with the name of its file.
func findCalls(site fs.FS, root string, call *regexp.Regexp) (map[string]string, error) {
	found := map[string]string{}
	err := fs.WalkDir(site, root, func(name string, _ fs.DirEntry, err error) error {
		// The calls in i18n.js are examples in its comments.
		isSource := (path.Ext(name) == ".js" || name == noticeFile) && name != "lib/i18n.js"
		if err != nil || !isSource {
			return err
		}
		source, err := fs.ReadFile(site, name)
		if err != nil {
			return err
		}
		for _, match := range call.FindAllSubmatch(source, -1) {
			var message string
			if err := json.Unmarshal(match[1], &message); err != nil {
				return fmt.Errorf("%s: a message must be written out in its call, in double quotes", name)
			}
			found[message] = name
		}
		return nil
	})
	if err != nil {
		return nil, fmt.Errorf("find the messages in %s: %w", root, err)
	}
	return found, nil
}
