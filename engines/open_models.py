"""The open models by name. The site lists these, and loads no engine to do so."""

INFERENCE = "MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli"
RERANKER = "cross-encoder/ms-marco-MiniLM-L6-v2"
SENTENCES = "sentence-transformers/all-MiniLM-L12-v2"
# Fetched only when a claim and a likely passage are not both in English.
MULTILINGUAL_INFERENCE = "MoritzLaurer/mDeBERTa-v3-base-mnli-xnli"
MULTILINGUAL_EMBEDDER = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
VECTORS = "wordllama/l2_supercat_256"  # installed with its package, and used by both engines
PURPOSES = {
    INFERENCE: "Reading plans and passages closely",
    RERANKER: "Sifting passages, and reading them a second time",
    SENTENCES: "Finding statements",
    MULTILINGUAL_INFERENCE: "Judging across languages",
    MULTILINGUAL_EMBEDDER: "Finding passages across languages",
}
