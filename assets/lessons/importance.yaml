title: Importance sampling
preview: importance/weights
