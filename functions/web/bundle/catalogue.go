package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/language"
)

// The sources are written in English, so its catalogue needs no entries.
const english = "en"

// catalogue is one file of site/languages. site/lib/languages.js describes the fields.
type catalogue struct {
	tag             string
	Name            string `json:"name"`
	RequiredContact string `json:"requiredContact"`
	// Messages has each section's translations, by message. One is a string, or an object of plural forms.
	Messages map[string]map[string]any `json:"messages"`
}

var (
	// A translation that has no use for a value says so with a minus sign: {-size}.
	placeholder = regexp.MustCompile(`\{-?(\w+)\}`)
	// These are the answers of Intl.PluralRules.
	pluralForms = []string{"zero", "one", "two", "few", "many", "other"}
)

// readCatalogues returns every language, English first, after checking each against the sources.
func readCatalogues(site fs.FS) ([]catalogue, error) {
	used, err := findMessages(site)
	if err != nil {
		return nil, err
	}
	others, err := fs.Glob(site, "languages/*.json")
	if err != nil {
		return nil, fmt.Errorf("list the languages: %w", err)
	}
	const first = "languages/" + english + ".json"
	others = slices.DeleteFunc(others, func(file string) bool { return file == first })

	var catalogues []catalogue
	for _, file := range slices.Concat([]string{first}, others) {
		read, err := readCatalogue(site, file)
		if err != nil {
			return nil, fmt.Errorf("read %s: %w", file, err)
		}
		problems := read.check(used)
		if len(problems) > 0 {
			return nil, fmt.Errorf("%s does not match the sources:\n  %s", file, strings.Join(problems, "\n  "))
		}
		catalogues = append(catalogues, read)
	}
	return catalogues, nil
}

func readCatalogue(site fs.FS, file string) (catalogue, error) {
	read := catalogue{tag: strings.TrimSuffix(path.Base(file), ".json")}
	// A browser throws on a malformed tag, which would stop the pages in that language.
	tag, err := language.Parse(read.tag)
	if err != nil || tag.String() != read.tag {
		return read, errors.New("its name must be a language tag, such as de, pt-BR or zh-Hant")
	}
	contents, err := fs.ReadFile(site, file)
	if err != nil {
		return read, err
	}
	decoder := json.NewDecoder(bytes.NewReader(contents))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&read); err != nil {
		return read, err
	}
	if read.Name == "" || !slices.Contains([]string{"email", "phone"}, read.RequiredContact) {
		return read, errors.New(`it needs a name, and a requiredContact of "email" or "phone"`)
	}
	return read, nil
}

// check lists the entries that are missing, unused or wrong.
func (c catalogue) check(used messages) []string {
	var problems []string
	for section, files := range used {
		for message, file := range files {
			if c.Messages[section][message] == nil && c.tag != english {
				problems = append(problems, fmt.Sprintf("%s: %q is missing; %s uses it", section, message, file))
			}
		}
	}
	for section, translations := range c.Messages {
		for message, translation := range translations {
			err := checkTranslation(message, translation)
			if used[section][message] == "" {
				problems = append(problems, fmt.Sprintf("%s: %q is unused", section, message))
			} else if err != nil {
				problems = append(problems, fmt.Sprintf("%s: %q %v", section, message, err))
			}
		}
	}
	slices.Sort(problems)
	return problems
}

func checkTranslation(message string, translation any) error {
	forms, isPlural := translation.(map[string]any)
	if !isPlural {
		return checkText(message, translation)
	}
	if !slices.Contains(placeholdersOf(message), "count") || forms["other"] == nil {
		return errors.New(`has plural forms, which need a {count} in the message and a form named "other"`)
	}
	for form, text := range forms {
		if !slices.Contains(pluralForms, form) {
			return fmt.Errorf("has the plural form %q, which is not one of %v", form, pluralForms)
		}
		if err := checkText(message, text); err != nil {
			return err
		}
	}
	return nil
}

func checkText(message string, translation any) error {
	text, _ := translation.(string)
	if text == "" {
		return errors.New("has no text")
	}
	got, want := placeholdersOf(text), placeholdersOf(message)
	if !slices.Equal(got, want) {
		return fmt.Errorf("has the placeholders %v, and needs %v", got, want)
	}
	return nil
}

func placeholdersOf(text string) []string {
	var names []string
	for _, match := range placeholder.FindAllStringSubmatch(text, -1) {
		names = append(names, match[1])
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// languagesModule returns what stands for lib/languages.js in an app's bundle. It leaves out the other app's messages.
func languagesModule(catalogues []catalogue, app string) (string, error) {
	var languages []map[string]any
	for _, c := range catalogues {
		translations := map[string]any{}
		maps.Copy(translations, c.Messages[sharedSection])
		maps.Copy(translations, c.Messages[app])
		languages = append(languages, map[string]any{"tag": c.tag, "name": c.Name, "requiredContact": c.RequiredContact, "messages": translations})
	}
	encoded, err := json.Marshal(languages)
	if err != nil {
		return "", fmt.Errorf("encode the languages of %s: %w", app, err)
	}
	return "export const languages = " + string(encoded), nil
}
