package sdk

import (
	"crypto/aes"
	"crypto/cipher"
	"crypto/ecdh"
	"crypto/hkdf"
	"crypto/rand"
	"crypto/sha256"
	"encoding/base64"
	"errors"

	"github.com/beckon/beckon/shared/protocol"
)

// SecretKey is the one-time key that a browser encrypts a secret to. Its private half never leaves this process.
type SecretKey struct{ private *ecdh.PrivateKey }

// NewSecretKey makes a key, which is for one request.
func NewSecretKey() (SecretKey, error) {
	private, err := ecdh.P256().GenerateKey(rand.Reader)
	return SecretKey{private}, err
}

// Public is the key as protocol.Secret takes it.
func (k SecretKey) Public() string {
	return base64.StdEncoding.EncodeToString(k.private.PublicKey().Bytes())
}

// Open decrypts an answer's sealed value. It fails if that was given for another request or under another name.
func (k SecretKey) Open(requestID, name, sealed string) ([]byte, error) {
	value, err := k.open("beckon secret "+requestID+" "+name, sealed)
	if err != nil {
		return nil, errors.New("the answer was not encrypted to this request")
	}
	return value, nil
}

func (k SecretKey) open(info, sealed string) ([]byte, error) {
	sender, box, err := protocol.ParseSealed(sealed)
	if err != nil {
		return nil, err
	}
	shared, err := k.private.ECDH(sender)
	if err != nil {
		return nil, err
	}
	key, err := hkdf.Key(sha256.New, shared, nil, info, 32)
	if err != nil {
		return nil, err
	}
	block, err := aes.NewCipher(key)
	if err != nil {
		return nil, err
	}
	gcm, err := cipher.NewGCMWithRandomNonce(block)
	if err != nil {
		return nil, err
	}
	return gcm.Open(nil, nil, box, nil)
}
