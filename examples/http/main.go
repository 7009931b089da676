// Command http serves language detection: POST a text, and get its language as JSON.
package main

import (
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"time"

	"github.com/hdlang/hdlang/langid"
)

const maxBody = 1 << 20

type answer struct {
	Label      string  `json:"label"`
	Name       string  `json:"name"`
	Confidence float64 `json:"confidence"`
}

// detect needs no lock or pool: a model is safe for concurrent use.
func detect(w http.ResponseWriter, r *http.Request) {
	text, err := io.ReadAll(http.MaxBytesReader(w, r.Body, maxBody))
	if err != nil {
		status := http.StatusBadRequest
		if _, ok := errors.AsType[*http.MaxBytesError](err); ok {
			status = http.StatusRequestEntityTooLarge
		}
		http.Error(w, err.Error(), status)
		return
	}
	result := langid.Model().ClassifyBytes(text)
	w.Header().Set("Content-Type", "application/json")
	if err := json.NewEncoder(w).Encode(answer{result.Label, langid.Name(result.Label), result.Confidence}); err != nil {
		log.Print(err)
	}
}

func main() {
	address := flag.String("listen", "127.0.0.1:8080", "the address to listen on")
	flag.Parse()
	listener, err := net.Listen("tcp", *address)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("http://%s/detect\n", listener.Addr())
	http.HandleFunc("POST /detect", detect)
	server := http.Server{ReadTimeout: 10 * time.Second, WriteTimeout: 10 * time.Second}
	log.Fatal(server.Serve(listener))
}
