package admin

import (
	"bytes"
	"context"
	"encoding/csv"
	"encoding/json"
	"net/url"
	"strconv"

	"seckill/shared/seckill"
)

const (
	// Lambda's reply is JSON of at most 6 MB. A page ends after the batch that passes exportPageBytes,
	// and a small batch of the largest possible rows is under maxBatchBytes.
	exportPageBytes, maxBatchBytes = 2 << 20, 3 << 20
	largeBatch, smallBatch         = 1000, 100
	// Without it Excel reads the file in the computer's own code page.
	byteOrderMark = "\uFEFF"
)

type exportInput struct {
	OrderQuery
	Limit  int    `query:"limit" minimum:"1" maximum:"10000" default:"10000" doc:"The most rows to return. A page also ends at about 2 MB."`
	Cursor string `query:"cursor" maxLength:"1024"`
}

type exportOutput struct {
	ContentType string `header:"Content-Type"`
	Disposition string `header:"Content-Disposition"`
	Link        string `header:"Link"`
	Body        []byte
}

func (f *function) export(ctx context.Context, in *exportInput) (*exportOutput, error) {
	filter, err := in.filter()
	if err != nil {
		return nil, err
	}
	file, _, err := encodeRows([][]string{csvHeader()})
	if err != nil {
		return nil, err
	}
	file = append([]byte(byteOrderMark), file...)
	deadline := f.deadline()
	cursor, left := in.Cursor, in.Limit
	batch, replyBytes := largeBatch, 0
	for {
		page, err := f.ledger.DetailedOrders(ctx, filter, seckill.PageRequest{Limit: min(left, batch), Cursor: cursor})
		if err != nil {
			return nil, err
		}
		var rows [][]string
		for _, order := range page.Items {
			rows = append(rows, csvRow(order))
		}
		text, escapedBytes, err := encodeRows(rows)
		if err != nil {
			return nil, err
		}
		// These rows are unusually large, so read them again in smaller batches.
		if escapedBytes > maxBatchBytes && batch == largeBatch {
			batch = smallBatch
			continue
		}
		file = append(file, text...)
		left -= len(rows)
		replyBytes += escapedBytes
		cursor = page.NextCursor
		if cursor == "" || left == 0 || replyBytes >= exportPageBytes || f.now().After(deadline) {
			break
		}
	}
	return &exportOutput{
		ContentType: "text/csv; charset=utf-8", Disposition: `attachment; filename="orders.csv"`, Link: in.link(cursor), Body: file,
	}, nil
}

// encodeRows also returns the size of the text inside Lambda's JSON.
func encodeRows(rows [][]string) (text []byte, escapedBytes int, err error) {
	var buffer bytes.Buffer
	writer := csv.NewWriter(&buffer)
	writer.UseCRLF = true
	if err := writer.WriteAll(rows); err != nil {
		return nil, 0, err
	}
	escaped, err := json.Marshal(buffer.String())
	return buffer.Bytes(), len(escaped), err
}

func (in *exportInput) link(cursor string) string {
	if cursor == "" {
		return ""
	}
	query := url.Values{"cursor": {cursor}, "limit": {strconv.Itoa(in.Limit)}, "includeArchived": {strconv.FormatBool(in.IncludeArchived)}}
	for name, value := range map[string]string{"sale": in.Sale, "buyer": in.Buyer, "status": in.Status, "updatedSince": in.UpdatedSince} {
		if value != "" {
			query.Set(name, value)
		}
	}
	return "</api/admin/orders.csv?" + query.Encode() + `>; rel="next"`
}
