title: Darts under an envelope
