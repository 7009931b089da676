package main

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
)

func post(body string) *httptest.ResponseRecorder {
	response := httptest.NewRecorder()
	detect(response, httptest.NewRequest(http.MethodPost, "/detect", strings.NewReader(body)))
	return response
}

func TestDetect(t *testing.T) {
	var got answer
	if err := json.NewDecoder(post("Où est la gare la plus proche ?").Body).Decode(&got); err != nil {
		t.Fatal(err)
	}
	if got.Label != "fr" || got.Name != "French" || got.Confidence < 0.5 {
		t.Errorf("got %+v, want French with confidence", got)
	}
}

func TestLongBodyIsRefused(t *testing.T) {
	if got := post(strings.Repeat("a", maxBody+1)).Code; got != http.StatusRequestEntityTooLarge {
		t.Errorf("status %d, want 413", got)
	}
}
