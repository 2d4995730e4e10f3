package store

import (
	"slices"
	"time"
)

// Exam is a paper that was handed in.
type Exam struct {
	At time.Time
	// Lesson is empty for a paper on the whole course.
	Lesson       string
	Seed         uint64
	Right, Asked int
}

// RecordExam commits a paper's score.
func (s *Store) RecordExam(e Exam) {
	s.exec(`INSERT INTO exams (at, lesson, seed, correct, asked) VALUES (?, ?, ?, ?, ?)`, e.At.UnixMilli(), e.Lesson, int64(e.Seed), e.Right, e.Asked)
}

// Exams returns every paper, oldest first.
func (s *Store) Exams() (exams []Exam) {
	type row struct {
		Exam
		seed int64
	}
	for _, r := range listSince(s, 2, `SELECT at, lesson, seed, correct, asked FROM exams ORDER BY id`, func(r *row) []any {
		return []any{instant{&r.At}, &r.Lesson, &r.seed, &r.Right, &r.Asked}
	}) {
		r.Seed = uint64(r.seed)
		exams = append(exams, r.Exam)
	}
	return exams
}

// Task is what a lesson's page may ask for.
type Task string

const (
	Prediction Task = "prediction"
	Challenge  Task = "challenge"
)

// Attempt is a page's first prediction, or the meeting of its challenge.
type Attempt struct {
	Place
	// At is zero if it was made before the store kept dates.
	At    time.Time
	Right bool
}

// Attempts returns those at one task, oldest first.
func (s *Store) Attempts(task Task) []Attempt {
	query := `SELECT lesson, page, predicted FROM pages WHERE predicted IS NOT NULL ORDER BY rowid`
	if task == Challenge {
		query = `SELECT lesson, page, 1 FROM pages WHERE passed ORDER BY rowid`
	}
	attempts := list(s, query, func(a *Attempt) []any { return []any{&a.Lesson, &a.Page, &a.Right} })
	for _, dated := range listSince(s, 2, `SELECT lesson, page, at FROM page_dates WHERE task = ?`, func(a *Attempt) []any {
		return []any{&a.Lesson, &a.Page, instant{&a.At}}
	}, task) {
		if i := slices.IndexFunc(attempts, func(a Attempt) bool { return a.Place == dated.Place }); i >= 0 {
			attempts[i].At = dated.At
		}
	}
	slices.SortStableFunc(attempts, func(a, b Attempt) int { return a.At.Compare(b.At) })
	return attempts
}

// attempt runs a statement that changes a page only the first time, and dates that change.
func (s *Store) attempt(task Task, at Place, statement string, right bool) {
	s.use(writing, func(tx *transaction) {
		tx.exec(statement, at.Lesson, at.Page, right)
		tx.exec(`REPLACE INTO page_dates SELECT ?, ?, ?, ? WHERE changes() > 0`, at.Lesson, at.Page, task, time.Now().UnixMilli())
	})
}
