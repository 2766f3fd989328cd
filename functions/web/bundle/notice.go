package main

import (
	"bytes"
	"fmt"
	"html/template"
	"io/fs"
)

// noticeFile is a part of each page: what it shows until its script has run.
const noticeFile = "notice.html"

// renderNotice fills the notice's template, in which t gives a message in every language.
func renderNotice(site fs.FS, catalogues []catalogue) ([]byte, error) {
	type translation struct{ Tag, Text string }
	translate := func(message string) []translation {
		var all []translation
		for _, c := range catalogues {
			text, translated := c.Messages[noticeSection][message].(string)
			if !translated {
				text = message
			}
			all = append(all, translation{Tag: c.tag, Text: text})
		}
		return all
	}
	notice, err := template.New(noticeFile).Funcs(template.FuncMap{"t": translate}).ParseFS(site, noticeFile)
	if err != nil {
		return nil, fmt.Errorf("read %s: %w", noticeFile, err)
	}
	var rendered bytes.Buffer
	if err := notice.Execute(&rendered, nil); err != nil {
		return nil, fmt.Errorf("render %s: %w", noticeFile, err)
	}
	return rendered.Bytes(), nil
}
