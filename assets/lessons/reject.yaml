title: Accept/reject
preview: reject/envelope
