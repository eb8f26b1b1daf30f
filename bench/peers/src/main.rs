//! Times other signature schemes on one thread, and prints one JSON object for each.

use std::hint::black_box;
use std::time::Instant;

use curve25519_dalek::{RistrettoPoint, Scalar};
use faest::signature::{Keypair, Signer, Verifier};
use faest::{
    FAEST256fSignature, FAEST256fUnpackedSigningKey, FAEST256sSignature,
    FAEST256sUnpackedSigningKey, KeypairGenerator,
};
use nazgul::sag::SAG;
use nazgul::traits::{Sign, Verify};
use nazgul_rand::rngs::ThreadRng;
use picnic_bindings::Picnic3L5SigningKey;
use sha2::Sha512;

const RING_MEMBERS: usize = 1024;

fn timed<T>(milliseconds: &mut Vec<f64>, work: impl FnOnce() -> T) -> T {
    let start = Instant::now();
    let result = black_box(work());
    milliseconds.push(start.elapsed().as_secs_f64() * 1000.0);
    result
}

fn median(mut samples: Vec<f64>) -> f64 {
    samples.sort_by(f64::total_cmp);
    samples[samples.len() / 2]
}

fn measure<Signature>(
    scheme: &str,
    members: usize,
    repeats: usize,
    sign: impl Fn(&[u8]) -> Signature,
    verify: impl Fn(&[u8], &Signature) -> bool,
    size: impl Fn(&Signature) -> usize,
) {
    // This also warms up the caches.
    assert!(
        !verify(b"another message", &sign(b"a message")),
        "{scheme} accepted the signature of another message"
    );

    let (mut signing, mut verifying, mut sizes) = (vec![], vec![], vec![]);
    for repeat in 0..repeats {
        // A deterministic signer's time and size depend on the message.
        let mut message = [0; 32];
        message[..8].copy_from_slice(&(repeat as u64).to_le_bytes());
        let signature = timed(&mut signing, || sign(black_box(&message)));
        let valid = timed(&mut verifying, || verify(&message, &signature));
        assert!(valid, "{scheme} refused its own signature");
        sizes.push(size(&signature) as f64);
    }
    println!(
        r#"{{"scheme": "{scheme}", "members": {members}, "bytes": {}, "sign": {{"ms": {}}}, "verify": {{"ms": {}}}}}"#,
        median(sizes),
        median(signing),
        median(verifying)
    );
}

fn measure_plain<Signature: AsRef<[u8]>>(
    scheme: &str,
    repeats: usize,
    signer: &impl Signer<Signature>,
    verifier: &impl Verifier<Signature>,
) {
    measure(
        scheme,
        1,
        repeats,
        |message| signer.sign(message),
        |message, signature| verifier.verify(message, signature).is_ok(),
        |signature| signature.as_ref().len(),
    );
}

fn measure_faest<Key, Signature: AsRef<[u8]>>(scheme: &str, repeats: usize)
where
    Key: KeypairGenerator + Keypair<VerifyingKey: Verifier<Signature>> + Signer<Signature>,
{
    let key = Key::generate(&mut rand::rng());
    measure_plain(scheme, repeats, &key, &key.verifying_key());
}

/// SAG does the least work of nazgul's schemes, and is unlinkable like the signatures beside it.
fn measure_nazgul(repeats: usize) {
    let mut random = ThreadRng::default();
    let secret = Scalar::random(&mut random);
    let others: Vec<_> = (1..RING_MEMBERS)
        .map(|_| RistrettoPoint::random(&mut random))
        .collect();
    measure(
        "nazgul SAG (classical)",
        RING_MEMBERS,
        repeats,
        |message| SAG::sign::<Sha512, ThreadRng>(secret, others.clone(), RING_MEMBERS / 2, message),
        |message, signature| SAG::verify::<Sha512>(signature.clone(), message),
        // The challenge and the responses. The ring's keys count in no scheme's size.
        |signature| (1 + signature.responses.len()) * signature.challenge.as_bytes().len(),
    );
}

fn main() {
    let repeats = std::env::args()
        .nth(1)
        .and_then(|word| word.parse().ok())
        .filter(|&repeats| repeats > 0)
        .expect("usage: peers REPEATS");

    let (signer, verifier) = Picnic3L5SigningKey::random().expect("a Picnic key");
    if cfg!(feature = "avx2-keccak") {
        return measure_plain("Picnic3-L5, AVX2 Keccak", repeats, &signer, &verifier);
    }
    measure_plain("Picnic3-L5, crate's build", repeats, &signer, &verifier);
    // Unpacked keys hold a precomputed witness, and are FAEST's quickest way to sign.
    measure_faest::<FAEST256fUnpackedSigningKey, FAEST256fSignature>("FAEST-256f", repeats);
    measure_faest::<FAEST256sUnpackedSigningKey, FAEST256sSignature>("FAEST-256s", repeats);
    measure_nazgul(repeats);
}
