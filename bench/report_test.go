package main

import (
	"errors"
	"strings"
	"testing"
)

func TestReportComparesWithTheFastestPeerThatRan(t *testing.T) {
	result, err := summarise(`{"readouts": {"mean": {"value": 0.3, "se": 0.1}, "k": {"value": null}}}`)
	if err != nil {
		t.Fatal(err)
	}
	peers := parsePeers("reject\tnumpy\t0.3000\nreject\tnumba\t0.1000\n", "a warning\n  = 0.31\n  = 0.29\n")
	var text strings.Builder
	report(&text, []outcome{{
		job:      job{name: "reject", title: "darts"},
		vector:   timing{program: "vector", seconds: 0.04, result: result},
		portable: timing{program: "portable", err: errors.New("no such scene")},
		sampling: 0.025,
		peers:    append(peers, timing{program: "R", err: errors.New("no mcmc")}),
	}})
	for _, want := range []string{
		"| darts | numba | 0.1000 | 0.0400 | 2.5× | failed | – | 4.0× |",
		"| reject | vector | 0.0400 | mean 0.3 |",
		"| reject | portable | failed | no such scene |",
		"| reject | numba | 0.1000 | 0.29 |",
	} {
		if !strings.Contains(text.String(), want) {
			t.Errorf("no row %q in\n%s", want, &text)
		}
	}
}
