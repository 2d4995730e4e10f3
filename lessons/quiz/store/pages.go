package store

// Place is a page of a lesson.
type Place struct{ Lesson, Page string }

// Page is what the student has done on a page. The zero value is a page unseen.
type Page struct {
	Seen bool
	// Predicted says that the page's question was answered, and Right how the
	// first answer fared: a later one is no prediction.
	Predicted, Right bool
	// Passed says that the page's challenge was met.
	Passed bool
}

// Visit records that a page was seen, and makes it the place to resume.
func (s *Store) Visit(at Place) {
	s.exec(`INSERT OR IGNORE INTO pages (lesson, page) VALUES (?1, ?2); REPLACE INTO resume VALUES (1, ?1, ?2)`, at.Lesson, at.Page)
}

// Predict records a prediction, unless the page already has one.
func (s *Store) Predict(at Place, right bool) {
	s.attempt(Prediction, at, `INSERT INTO pages (lesson, page, predicted) VALUES (?, ?, ?)
		ON CONFLICT DO UPDATE SET predicted = excluded.predicted WHERE predicted IS NULL`, right)
}

// Pass records that a page's challenge was met.
func (s *Store) Pass(at Place) {
	s.attempt(Challenge, at, `INSERT INTO pages (lesson, page, passed) VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET passed = 1 WHERE NOT passed`, true)
}

// Pages returns every page that has been seen.
func (s *Store) Pages() map[Place]Page {
	type row struct {
		Place
		Page Page
	}
	pages := map[Place]Page{}
	for _, r := range list(s, `SELECT lesson, page, 1, predicted IS NOT NULL, predicted IS 1, passed FROM pages`, func(r *row) []any {
		return []any{&r.Lesson, &r.Place.Page, &r.Page.Seen, &r.Page.Predicted, &r.Page.Right, &r.Page.Passed}
	}) {
		pages[r.Place] = r.Page
	}
	return pages
}

// Resume returns the page last visited, if there is one.
func (s *Store) Resume() (Place, bool) {
	return only(list(s, `SELECT lesson, page FROM resume`, func(p *Place) []any { return []any{&p.Lesson, &p.Page} }))
}

// Settings are the student's choices of display. The zero value is the default.
type Settings struct {
	// Theme and Glyphs are as --theme and --glyphs take them, or empty.
	Theme, Glyphs string
	// Paused turns autoplay off: scenes open at rest.
	Paused bool
}

// Settings returns what SaveSettings last saved.
func (s *Store) Settings() Settings {
	settings, _ := only(list(s, `SELECT theme, glyphs, paused FROM settings`, func(s *Settings) []any {
		return []any{&s.Theme, &s.Glyphs, &s.Paused}
	}))
	return settings
}

// SaveSettings replaces the settings.
func (s *Store) SaveSettings(settings Settings) {
	s.exec(`REPLACE INTO settings VALUES (1, ?, ?, ?)`, settings.Theme, settings.Glyphs, settings.Paused)
}

func only[T any](rows []T) (row T, ok bool) {
	if len(rows) == 0 {
		return row, false
	}
	return rows[0], true
}
