title: Which method?
preview: compare/race
