// Command sensors learns from one CSV file of a label and numbers, and labels another.
package main

import (
	"cmp"
	"encoding/csv"
	"fmt"
	"log"
	"os"
	"strconv"
	"strings"

	"github.com/hdlang/hdlang/hdc/learn"
)

func must[T any](value T, err error) T { //nolint:forbidigo // a constraint, not a type
	if err != nil {
		log.Fatal(err)
	}
	return value
}

// read skips the header. It wants so many columns, or with 0 as many as the header has.
func read(path string, columns int) (labels []string, rows [][]float64) {
	text := strings.TrimPrefix(string(must(os.ReadFile(path))), "\ufeff") // which spreadsheets put first
	reader := csv.NewReader(strings.NewReader(text))
	reader.FieldsPerRecord = columns
	must(reader.Read())
	for _, cells := range must(reader.ReadAll()) {
		row := make([]float64, len(cells)-1)
		for i, cell := range cells[1:] { // an empty one is a missing value
			row[i] = must(strconv.ParseFloat(cmp.Or(strings.TrimSpace(cell), "NaN"), 64))
		}
		labels, rows = append(labels, strings.TrimSpace(cells[0])), append(rows, row)
	}
	return labels, rows
}

func main() {
	if len(os.Args) != 3 {
		log.Fatal("usage: sensors TRAIN.csv TEST.csv")
	}
	labels, rows := read(os.Args[1], 0)
	classifier := must(learn.TrainRows(labels, rows, learn.Options{}))
	_, unseen := read(os.Args[2], 1+classifier.Projection.Features())
	for _, row := range unseen {
		fmt.Println(classifier.Classify(row).Label)
	}
}
