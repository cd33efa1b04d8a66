package channel

// Digest is one person's daily email. It holds no content of any request.
type Digest struct {
	To, Subject                 string
	SettingsURL, UnsubscribeURL string
	Rows                        []DigestRow
	// More counts the requests that didn't fit.
	More int
}

// DigestRow is one open request. Until is its deadline on the person's clock.
type DigestRow struct{ Title, Project, Until, URL string }
