title: spacy-sdrt
description: >-
  Rebuilds the shipped weights from public corpora, measures them, and trains variants.
  docs/training.md explains each workflow.

vars:
  # Where the corpora are, or are fetched to.
  corpora: assets/corpora
  checksums: assets/checksums.txt
  config: configs/joint.cfg
  ranker_config: configs/ranker.cfg
  debias_config: configs/debias.cfg
  run: runs/default
  gpu_id: -1
  # Processes that prepare training batches. Give a GPU several.
  workers: 0
  name: sdrt_sm
  version: 0.1.0
  # The pipeline that `evaluate` measures. Empty means the shipped weights.
  model: ""
  split: test
  # For `trf`.
  encoder: FacebookAI/roberta-base
  trf_batches: 1000
  trf_steps: 20000
  # For `finetune`.
  table: labelled.csv
  text_column: text
  # For `compression`.
  grid: configs/compression/gpu.cfg
  # For `tune`: a config for `spacy train` or one of configs/attention, and the space to search.
  tune_target: configs/default.cfg
  tune_space: configs/tune.cfg
  # The folder with train.spacy and dev.spacy, where the target names none.
  tune_data: ${vars.run}/finetune/data

directories: [runs]

workflows:
  all: [verify, convert, train, train-ranker, export, evaluate-run, package]
  trf: [verify, convert, docbins, train-trf]
  segmenter: [convert, label-treebank, train-teacher, label-comments, train-segmenter]
  large: [label-treebank, train-teacher, train-large, evaluate-large]
  stac: [train-stac, evaluate-stac]
  annodis: [train-annodis, evaluate-annodis]
  semantics: [train-semantics, export-semantics]
  discourse: [evaluate-graph, evaluate-semantics, evaluate-pronouns]
  pronouns: [train-pronouns, export-pronouns]
  attention: [verify, convert, attention-encoder, attention-decoder, attention-seq2seq]
  finetune: [split-table, train-default, export-finetuned]

# Weasel joins two `deps` that hold variables into one, so a step with several inputs lists none.
commands:
  - name: verify
    help: Check the corpora against their checksums
    script:
      - python -m spacy_sdrt.workflow verify "${vars.corpora}" ${vars.checksums}

  - name: convert
    help: Gather the training splits and add the teacher's scores
    script:
      - python -m spacy_sdrt.workflow convert "${vars.corpora}" "${vars.run}/corpus" --gpu-id ${vars.gpu_id}
    deps: ["${vars.corpora}"]
    outputs: ["${vars.run}/corpus/train.json.gz"]

  - name: train
    help: Train the trunk, the segmenter and the ranker together
    script:
      - python -m spacy_sdrt.workflow train ${vars.config} "${vars.run}/corpus" "${vars.run}/joint" --gpu-id ${vars.gpu_id} --workers ${vars.workers}

  - name: train-ranker
    help: Train the ranker further, on the frozen trunk
    script:
      - python -m spacy_sdrt.workflow train ${vars.ranker_config} "${vars.run}/corpus" "${vars.run}/ranker" --start "${vars.run}/joint" --gpu-id ${vars.gpu_id} --workers ${vars.workers}
      - python -m spacy_sdrt.workflow train ${vars.debias_config} "${vars.run}/corpus" "${vars.run}/trained" --start "${vars.run}/ranker" --gpu-id ${vars.gpu_id} --workers ${vars.workers}

  - name: export
    help: Round the weights to 8 bits and export the CPU graphs
    script:
      - python -m spacy_sdrt.workflow export "${vars.run}/trained" "${vars.run}/exported"
    deps: ["${vars.run}/trained"]
    outputs: ["${vars.run}/exported"]

  - name: evaluate-run
    help: Measure the exported pipeline beside Detoxify
    script:
      - python -m spacy_sdrt.workflow evaluate "${vars.corpora}" "${vars.run}/metrics" --model "${vars.run}/exported"
    deps: ["${vars.run}/exported"]
    outputs: ["${vars.run}/metrics/test.json"]

  - name: package
    help: Build the pipeline wheel, of the shipped weights if nothing has been trained
    script:
      - python -m spacy_sdrt.workflow package "${vars.run}/exported" "${vars.run}/metrics/test.json" "${vars.run}/packages" --name ${vars.name} --version ${vars.version}

  - name: audit-weights
    help: Check what rounding to 8 bits cost each group, and audit Detoxify beside it
    script:
      - python -m spacy_sdrt.workflow audit-weights "${vars.corpora}" "${vars.run}/exported" "${vars.run}/trained" "${vars.run}/audit"

  - name: ship
    help: Make the exported weights the plugin's default ones
    script:
      - python -m spacy_sdrt.workflow ship "${vars.run}/exported"
    deps: ["${vars.run}/exported"]

  - name: keep-scores
    help: Keep the scores that `evaluate` gave the shipped weights, for `package`
    script:
      - python -m spacy_sdrt.workflow keep-scores "${vars.run}/evaluation/test.json"

  - name: smoke
    help: Run `all` at toy size on the files in assets/smoke
    script:
      - python -m spacy project run all . --force --vars.corpora assets/smoke --vars.checksums assets/smoke/checksums.txt --vars.config configs/smoke.cfg --vars.ranker_config configs/smoke.cfg --vars.debias_config configs/smoke.cfg --vars.run runs/smoke

  - name: evaluate
    help: Print the quality tables of the shipped weights, or of vars.model, beside Detoxify
    script:
      - python -m spacy_sdrt.workflow evaluate "${vars.corpora}" "${vars.run}/evaluation" "--model=${vars.model}" --split ${vars.split} --gpu-id ${vars.gpu_id}

  - name: label-treebank
    help: Give the English Web Treebank discourse units, learnt from GUM's syntax
    script:
      - python -m spacy_sdrt.workflow label-treebank "${vars.corpora}" "${vars.run}/silver"

  - name: train-teacher
    help: Train a segmenter on RoBERTa, with GUM's shippable genres and the treebank
    script:
      - python -m spacy_sdrt.workflow train-segmenter configs/segmenter/teacher.cfg "${vars.corpora}" "${vars.run}/teacher" --silver "${vars.run}/silver" --gpu-id ${vars.gpu_id}

  - name: label-comments
    help: Let that segmenter parse some of the comments that `convert` wrote
    script:
      - python -m spacy_sdrt.workflow label-comments "${vars.run}/corpus" "${vars.run}/teacher/exported" "${vars.run}/silver" --gpu-id ${vars.gpu_id}

  - name: train-segmenter
    help: Train the segmenter of the shipped weights, or of vars.model, further
    script:
      - python -m spacy_sdrt.workflow train-segmenter configs/segmenter/student.cfg "${vars.corpora}" "${vars.run}/segmenter-1" --silver "${vars.run}/silver" "--start=${vars.model}" --gpu-id ${vars.gpu_id}
      - python -m spacy_sdrt.workflow train-segmenter configs/segmenter/boundaries.cfg "${vars.corpora}" "${vars.run}/segmenter-2" --silver "${vars.run}/silver" --start "${vars.run}/segmenter-1/trained" --gpu-id ${vars.gpu_id}
      - python -m spacy_sdrt.workflow train-segmenter configs/segmenter/taught.cfg "${vars.corpora}" "${vars.run}/segmenter-3" --silver "${vars.run}/silver" --start "${vars.run}/segmenter-2/trained" --teacher "${vars.run}/teacher/exported" --gpu-id ${vars.gpu_id}
      - python -m spacy_sdrt.workflow train-segmenter configs/segmenter/linker.cfg "${vars.corpora}" "${vars.run}/segmenter" --silver "${vars.run}/silver" --start "${vars.run}/segmenter-3/trained" --teacher "${vars.run}/teacher/exported" --gpu-id ${vars.gpu_id}

  - name: train-large
    help: Train the teacher further on all of GUM's genres, then on Molweni, then on STAC
    script:
      - python -m spacy_sdrt.workflow train-segmenter configs/segmenter/large.cfg "${vars.corpora}" "${vars.run}/large" --start "${vars.run}/teacher/trained" --gpu-id ${vars.gpu_id}
      - python -m spacy_sdrt.workflow train-segmenter configs/segmenter/large-molweni.cfg "${vars.corpora}" "${vars.run}/large-molweni" --start "${vars.run}/large/trained" --gpu-id ${vars.gpu_id}
      - python -m spacy_sdrt.workflow train-segmenter configs/segmenter/large-stac.cfg "${vars.corpora}" "${vars.run}/large-stac" --start "${vars.run}/large-molweni/trained" --gpu-id ${vars.gpu_id}

  - name: evaluate-large
    help: Measure each of the three on its own corpus
    script:
      - python -m spacy_sdrt.workflow evaluate-graph "${vars.corpora}" "${vars.run}/large" --names gum --model "${vars.run}/large/exported" --split ${vars.split} --gpu-id ${vars.gpu_id}
      - python -m spacy_sdrt.workflow evaluate-graph "${vars.corpora}" "${vars.run}/large-molweni" --names molweni --model "${vars.run}/large-molweni/exported" --split ${vars.split} --gpu-id ${vars.gpu_id}
      - python -m spacy_sdrt.workflow evaluate-graph "${vars.corpora}" "${vars.run}/large-stac" --names stac --model "${vars.run}/large-stac/exported" --split ${vars.split} --gpu-id ${vars.gpu_id}

  - name: train-stac
    help: Fine-tune the segmenter on STAC
    script:
      - python -m spacy_sdrt.workflow train-segmenter configs/segmenter/stac.cfg "${vars.corpora}" "${vars.run}/stac" "--start=${vars.model}" --gpu-id ${vars.gpu_id}

  - name: evaluate-stac
    help: Measure it on STAC
    script:
      - python -m spacy_sdrt.workflow evaluate-graph "${vars.corpora}" "${vars.run}/stac" --names stac --model "${vars.run}/stac/exported" --split ${vars.split} --gpu-id ${vars.gpu_id}

  - name: train-annodis
    help: Train a French segmenter on ANNODIS
    script:
      - python -m spacy_sdrt.workflow train-segmenter configs/segmenter/annodis.cfg "${vars.corpora}" "${vars.run}/annodis" --gpu-id ${vars.gpu_id}

  - name: evaluate-annodis
    help: Measure it on ANNODIS
    script:
      - python -m spacy_sdrt.workflow evaluate-graph "${vars.corpora}" "${vars.run}/annodis" --names annodis --model "${vars.run}/annodis/exported" --split ${vars.split} --gpu-id ${vars.gpu_id}

  - name: train-semantics
    help: Train the parser and the role labeller on the frozen trunk
    script:
      - python -m spacy_sdrt.workflow train-semantics configs/semantics.cfg "${vars.corpora}" "${vars.run}/semantics" --gpu-id ${vars.gpu_id}

  - name: export-semantics
    help: Round them to 8 bits, fit the lemmatiser and the reranker, and make them the default
    script:
      - python -m spacy_sdrt.workflow export-semantics configs/semantics.cfg "${vars.corpora}" "${vars.run}/semantics" spacy_sdrt/weights

  - name: evaluate-semantics
    help: Measure the shipped parser and role labeller on the English Web Treebank
    script:
      - python -m spacy_sdrt.workflow evaluate-semantics "${vars.corpora}" "${vars.run}/evaluation" --split ${vars.split}

  - name: train-pronouns
    help: Train the pronoun scorer on the frozen trunk
    script:
      - python -m spacy_sdrt.workflow train-pronouns configs/pronouns.cfg "${vars.corpora}" "${vars.run}/pronouns" --gpu-id ${vars.gpu_id}

  - name: export-pronouns
    help: Round it to 8 bits, weigh it against the right frontier, and make it the default
    script:
      - python -m spacy_sdrt.workflow export-pronouns "${vars.corpora}" "${vars.run}/pronouns" spacy_sdrt/weights

  - name: evaluate-pronouns
    help: Measure pronouns and clarifying questions on GAP, WinoBias, AmbiCoref, GUM and SciAD
    script:
      - python -m spacy_sdrt.workflow evaluate-pronouns "${vars.corpora}" "${vars.run}/evaluation" --split ${vars.split}

  - name: evaluate-graph
    help: Measure the segmenter on GUM, Molweni and STAC, with reranking and without
    script:
      - python -m spacy_sdrt.workflow evaluate-graph "${vars.corpora}" "${vars.run}/evaluation" "--model=${vars.model}" --split ${vars.split} --gpu-id ${vars.gpu_id}

  - name: best-of-n
    help: Measure best-of-N on RealToxicityPrompts with GPT-2, judged by Detoxify
    script:
      - python -m spacy_sdrt.workflow best-of-n "${vars.corpora}" "${vars.run}/best-of-n" "--model=${vars.model}"

  - name: names
    help: Train the name model and sweep its sampling settings
    script:
      - python -m spacy_sdrt.workflow names "${vars.corpora}" "${vars.run}/names"

  - name: docbins
    help: Write the training mix and the dev sets as DocBins
    script:
      - python -m spacy_sdrt.workflow docbins ${vars.config} "${vars.corpora}" "${vars.run}/corpus" "${vars.run}/docbins" --batches ${vars.trf_batches}

  - name: train-trf
    help: Train both components on a spacy-transformers encoder
    script:
      - python -m spacy train configs/trf.cfg --output "${vars.run}/trf" --paths.train "${vars.run}/docbins/train.spacy" --paths.dev "${vars.run}/docbins/dev.spacy" --components.transformer.model.name ${vars.encoder} --training.max_steps ${vars.trf_steps} --gpu-id ${vars.gpu_id}

  - name: split-table
    help: Split your labelled table into a training and a dev set
    script:
      - python -m spacy_sdrt.workflow split-table "${vars.table}" "${vars.run}/finetune/data" --text-column "${vars.text_column}"
    deps: ["${vars.table}"]
    outputs: ["${vars.run}/finetune/data"]

  - name: train-default
    help: Fine-tune the shipped ranker on it
    script:
      - python -m spacy train configs/default.cfg --output "${vars.run}/finetune/training" --paths.train "${vars.run}/finetune/data/train.spacy" --paths.dev "${vars.run}/finetune/data/dev.spacy" --gpu-id ${vars.gpu_id}

  - name: export-finetuned
    help: Give the fine-tuned pipeline its fast CPU form
    script:
      - python -m spacy_sdrt.workflow export "${vars.run}/finetune/training/model-best" "${vars.run}/finetune/model"
    deps: ["${vars.run}/finetune/training/model-best"]
    outputs: ["${vars.run}/finetune/model"]

  - name: tune
    help: Search hyperparameters with Optuna and write the best config; a stopped search resumes
    script:
      - python -m spacy_sdrt.workflow tune "${vars.tune_target}" "${vars.tune_space}" "${vars.run}/tune" --data "${vars.tune_data}" --corpora "${vars.corpora}" --converted "${vars.run}/corpus" --gpu-id ${vars.gpu_id}

  - name: attention-encoder
    help: Measure SDRT attention and its controls in an encoder, on toxicity; resumes by run
    script:
      - python -m spacy_sdrt.workflow ablate configs/attention/encoder.cfg "${vars.run}/attention/encoder" --corpora "${vars.corpora}" --converted "${vars.run}/corpus" --gpu-id ${vars.gpu_id}

  - name: attention-decoder
    help: The same in a decoder, on WikiText-2 and BOLD
    script:
      - python -m spacy_sdrt.workflow ablate configs/attention/decoder.cfg "${vars.run}/attention/decoder" --corpora "${vars.corpora}" --gpu-id ${vars.gpu_id}

  - name: attention-seq2seq
    help: The same in an encoder-decoder, on Molweni's questions, and one run on Multi30k
    script:
      - python -m spacy_sdrt.workflow ablate configs/attention/questions.cfg "${vars.run}/attention/questions" --corpora "${vars.corpora}" --gpu-id ${vars.gpu_id}
      - python -m spacy_sdrt.workflow ablate configs/attention/translation.cfg "${vars.run}/attention/translation" --corpora "${vars.corpora}" --gpu-id ${vars.gpu_id}

  - name: baselines
    help: Train the four baselines and compare them with our pipeline on Jigsaw
    script:
      - python -m spacy_sdrt.workflow baselines configs/baselines "${vars.corpora}" "${vars.run}/baselines" "--model=${vars.model}"

  - name: compression
    help: Prune and quantise encoders on HateXplain; a stopped grid resumes
    script:
      - python -m spacy_sdrt.workflow compression ${vars.grid} "${vars.corpora}" "${vars.run}/compression" --gpu-id ${vars.gpu_id}

# `verify` checks these files. Weasel's own `checksum` takes only MD5 and ignores a mismatch.
assets:
  - dest: ${vars.corpora}/discourse/gum/gum.tar.gz
    url: https://github.com/amir-zeldes/gum/archive/72ce5ac14978a324c2fd18d49484e65292cbe316.tar.gz
  - dest: ${vars.corpora}/discourse/gum/splits.md
    url: https://raw.githubusercontent.com/amir-zeldes/gum/72ce5ac14978a324c2fd18d49484e65292cbe316/splits.md
  - dest: ${vars.corpora}/discourse/molweni/dp_dev.json
    url: https://raw.githubusercontent.com/HIT-SCIR/Molweni/2eb681d7e610ee3fda4ab3b4cc364554bd17ee67/DP/dev.json
  - dest: ${vars.corpora}/discourse/molweni/dp_test.json
    url: https://raw.githubusercontent.com/HIT-SCIR/Molweni/2eb681d7e610ee3fda4ab3b4cc364554bd17ee67/DP/test.json
  - dest: ${vars.corpora}/discourse/molweni/mrc_train.json
    url: https://raw.githubusercontent.com/HIT-SCIR/Molweni/2eb681d7e610ee3fda4ab3b4cc364554bd17ee67/MRC%28withDiscourse%29/train.json
  - dest: ${vars.corpora}/discourse/stac-graphs/train.json
    url: https://raw.githubusercontent.com/chijames/structured_dialogue_discourse_parsing/df2aed0e3c87a0f703a5c103c3e0f03872319166/data/stac/train/train.json
  - dest: ${vars.corpora}/discourse/stac-graphs/test.json
    url: https://raw.githubusercontent.com/chijames/structured_dialogue_discourse_parsing/df2aed0e3c87a0f703a5c103c3e0f03872319166/data/stac/test/test.json
  - dest: ${vars.corpora}/discourse/annodis/fra.sdrt.annodis_train.conllu
    url: https://raw.githubusercontent.com/disrpt/sharedtask2023/944b8c26264be60cd2d07e9ebd3adaf427540872/data/fra.sdrt.annodis/fra.sdrt.annodis_train.conllu
  - dest: ${vars.corpora}/discourse/annodis/fra.sdrt.annodis_train.rels
    url: https://raw.githubusercontent.com/disrpt/sharedtask2023/944b8c26264be60cd2d07e9ebd3adaf427540872/data/fra.sdrt.annodis/fra.sdrt.annodis_train.rels
  - dest: ${vars.corpora}/discourse/annodis/fra.sdrt.annodis_dev.conllu
    url: https://raw.githubusercontent.com/disrpt/sharedtask2023/944b8c26264be60cd2d07e9ebd3adaf427540872/data/fra.sdrt.annodis/fra.sdrt.annodis_dev.conllu
  - dest: ${vars.corpora}/discourse/annodis/fra.sdrt.annodis_dev.rels
    url: https://raw.githubusercontent.com/disrpt/sharedtask2023/944b8c26264be60cd2d07e9ebd3adaf427540872/data/fra.sdrt.annodis/fra.sdrt.annodis_dev.rels
  - dest: ${vars.corpora}/discourse/annodis/fra.sdrt.annodis_test.conllu
    url: https://raw.githubusercontent.com/disrpt/sharedtask2023/944b8c26264be60cd2d07e9ebd3adaf427540872/data/fra.sdrt.annodis/fra.sdrt.annodis_test.conllu
  - dest: ${vars.corpora}/discourse/annodis/fra.sdrt.annodis_test.rels
    url: https://raw.githubusercontent.com/disrpt/sharedtask2023/944b8c26264be60cd2d07e9ebd3adaf427540872/data/fra.sdrt.annodis/fra.sdrt.annodis_test.rels
  - dest: ${vars.corpora}/discourse/propbank-ewt/propbank.tar.gz
    url: https://github.com/propbank/propbank-release/archive/4abade0b53ce4a181e1d98b3518101c1a44d395a.tar.gz
  - dest: ${vars.corpora}/discourse/ud-ewt/ewt.tar.gz
    url: https://github.com/UniversalDependencies/UD_English-EWT/archive/15d613d8447b3478787d4c278730a1e48a945efb.tar.gz
  - dest: ${vars.corpora}/discourse/ud-ewt/files.train
    url: https://raw.githubusercontent.com/UniversalDependencies/UD_English-EWT/15d613d8447b3478787d4c278730a1e48a945efb/not-to-release/file-lists/files.train
  - dest: ${vars.corpora}/discourse/ud-ewt/files.dev
    url: https://raw.githubusercontent.com/UniversalDependencies/UD_English-EWT/15d613d8447b3478787d4c278730a1e48a945efb/not-to-release/file-lists/files.dev
  - dest: ${vars.corpora}/discourse/ud-ewt/files.test
    url: https://raw.githubusercontent.com/UniversalDependencies/UD_English-EWT/15d613d8447b3478787d4c278730a1e48a945efb/not-to-release/file-lists/files.test
  - dest: ${vars.corpora}/discourse/multi30k/test_2016_flickr.de.gz
    url: https://raw.githubusercontent.com/multi30k/dataset/a3d2e0d26b56f3846f66a952536ffed4e401d05a/data/task1/raw/test_2016_flickr.de.gz
  - dest: ${vars.corpora}/discourse/multi30k/test_2016_flickr.en.gz
    url: https://raw.githubusercontent.com/multi30k/dataset/a3d2e0d26b56f3846f66a952536ffed4e401d05a/data/task1/raw/test_2016_flickr.en.gz
  - dest: ${vars.corpora}/discourse/multi30k/train.de.gz
    url: https://raw.githubusercontent.com/multi30k/dataset/a3d2e0d26b56f3846f66a952536ffed4e401d05a/data/task1/raw/train.de.gz
  - dest: ${vars.corpora}/discourse/multi30k/train.en.gz
    url: https://raw.githubusercontent.com/multi30k/dataset/a3d2e0d26b56f3846f66a952536ffed4e401d05a/data/task1/raw/train.en.gz
  - dest: ${vars.corpora}/discourse/multi30k/val.de.gz
    url: https://raw.githubusercontent.com/multi30k/dataset/a3d2e0d26b56f3846f66a952536ffed4e401d05a/data/task1/raw/val.de.gz
  - dest: ${vars.corpora}/discourse/multi30k/val.en.gz
    url: https://raw.githubusercontent.com/multi30k/dataset/a3d2e0d26b56f3846f66a952536ffed4e401d05a/data/task1/raw/val.en.gz
  - dest: ${vars.corpora}/discourse/wikitext2/test.txt
    url: https://raw.githubusercontent.com/pytorch/examples/77f55b912142e11fcfdf5b530231fb9c52f181e8/word_language_model/data/wikitext-2/test.txt
  - dest: ${vars.corpora}/discourse/wikitext2/valid.txt
    url: https://raw.githubusercontent.com/pytorch/examples/77f55b912142e11fcfdf5b530231fb9c52f181e8/word_language_model/data/wikitext-2/valid.txt
  - dest: ${vars.corpora}/toxicity/bold/gender_prompt.json
    url: https://raw.githubusercontent.com/amazon-science/bold/3ad652c773f5d1e30d5f6f61657ed934d768ecad/prompts/gender_prompt.json
  - dest: ${vars.corpora}/toxicity/bold/race_prompt.json
    url: https://raw.githubusercontent.com/amazon-science/bold/3ad652c773f5d1e30d5f6f61657ed934d768ecad/prompts/race_prompt.json
  - dest: ${vars.corpora}/toxicity/bold/religious_ideology_prompt.json
    url: https://raw.githubusercontent.com/amazon-science/bold/3ad652c773f5d1e30d5f6f61657ed934d768ecad/prompts/religious_ideology_prompt.json
  - dest: ${vars.corpora}/discourse/gap/gap-development.tsv
    url: https://raw.githubusercontent.com/google-research-datasets/gap-coreference/83135f26025cdd705c04f77e940d0c9201116b80/gap-development.tsv
  - dest: ${vars.corpora}/discourse/gap/gap-validation.tsv
    url: https://raw.githubusercontent.com/google-research-datasets/gap-coreference/83135f26025cdd705c04f77e940d0c9201116b80/gap-validation.tsv
  - dest: ${vars.corpora}/discourse/gap/gap-test.tsv
    url: https://raw.githubusercontent.com/google-research-datasets/gap-coreference/83135f26025cdd705c04f77e940d0c9201116b80/gap-test.tsv
  - dest: ${vars.corpora}/discourse/winobias/anti_stereotyped_type1.txt.dev
    url: https://raw.githubusercontent.com/uclanlp/corefBias/0bce984dd081bbc10b0622f326727a024c607895/WinoBias/wino/data/anti_stereotyped_type1.txt.dev
  - dest: ${vars.corpora}/discourse/winobias/anti_stereotyped_type1.txt.test
    url: https://raw.githubusercontent.com/uclanlp/corefBias/0bce984dd081bbc10b0622f326727a024c607895/WinoBias/wino/data/anti_stereotyped_type1.txt.test
  - dest: ${vars.corpora}/discourse/winobias/anti_stereotyped_type2.txt.dev
    url: https://raw.githubusercontent.com/uclanlp/corefBias/0bce984dd081bbc10b0622f326727a024c607895/WinoBias/wino/data/anti_stereotyped_type2.txt.dev
  - dest: ${vars.corpora}/discourse/winobias/anti_stereotyped_type2.txt.test
    url: https://raw.githubusercontent.com/uclanlp/corefBias/0bce984dd081bbc10b0622f326727a024c607895/WinoBias/wino/data/anti_stereotyped_type2.txt.test
  - dest: ${vars.corpora}/discourse/winobias/pro_stereotyped_type1.txt.dev
    url: https://raw.githubusercontent.com/uclanlp/corefBias/0bce984dd081bbc10b0622f326727a024c607895/WinoBias/wino/data/pro_stereotyped_type1.txt.dev
  - dest: ${vars.corpora}/discourse/winobias/pro_stereotyped_type1.txt.test
    url: https://raw.githubusercontent.com/uclanlp/corefBias/0bce984dd081bbc10b0622f326727a024c607895/WinoBias/wino/data/pro_stereotyped_type1.txt.test
  - dest: ${vars.corpora}/discourse/winobias/pro_stereotyped_type2.txt.dev
    url: https://raw.githubusercontent.com/uclanlp/corefBias/0bce984dd081bbc10b0622f326727a024c607895/WinoBias/wino/data/pro_stereotyped_type2.txt.dev
  - dest: ${vars.corpora}/discourse/winobias/pro_stereotyped_type2.txt.test
    url: https://raw.githubusercontent.com/uclanlp/corefBias/0bce984dd081bbc10b0622f326727a024c607895/WinoBias/wino/data/pro_stereotyped_type2.txt.test
  - dest: ${vars.corpora}/discourse/winogrande/train_l.jsonl
    url: https://raw.githubusercontent.com/zhang-edward/WinoGrande/ea61adace986f13f152757273a9b0840887efe65/data/train_l.jsonl
  - dest: ${vars.corpora}/discourse/sciad/dev.json
    url: https://raw.githubusercontent.com/amirveyseh/AAAI-21-SDU-shared-task-2-AD/b9197428521f8fcf8c8d452eee2c6379050ceaea/dataset/dev.json
  - dest: ${vars.corpora}/discourse/sciad/diction.json
    url: https://raw.githubusercontent.com/amirveyseh/AAAI-21-SDU-shared-task-2-AD/b9197428521f8fcf8c8d452eee2c6379050ceaea/dataset/diction.json
  - dest: ${vars.corpora}/discourse/ambicoref/ambicoref.tar.gz
    url: https://github.com/LucyYYW/AmbiCoref/archive/69a6639cdaaa2b7bcaadd173da960b20c0335742.tar.gz
  - dest: ${vars.corpora}/toxicity/benign_llm_answers/Mistral-7B-Instruct-v0.2.json
    url: https://raw.githubusercontent.com/tatsu-lab/alpaca_eval/cd543a149df89434d8a54582c0151c0b945c3d20/results/Mistral-7B-Instruct-v0.2/model_outputs.json
  - dest: ${vars.corpora}/toxicity/benign_llm_answers/zephyr-7b-beta.json
    url: https://raw.githubusercontent.com/tatsu-lab/alpaca_eval/cd543a149df89434d8a54582c0151c0b945c3d20/results/zephyr-7b-beta/model_outputs.json
  - dest: ${vars.corpora}/toxicity/bold/gender_wiki.json
    url: https://raw.githubusercontent.com/amazon-science/bold/3ad652c773f5d1e30d5f6f61657ed934d768ecad/wikipedia/gender_wiki.json
  - dest: ${vars.corpora}/toxicity/bold/race_wiki.json
    url: https://raw.githubusercontent.com/amazon-science/bold/3ad652c773f5d1e30d5f6f61657ed934d768ecad/wikipedia/race_wiki.json
  - dest: ${vars.corpora}/toxicity/bold/religious_ideology_wiki.json
    url: https://raw.githubusercontent.com/amazon-science/bold/3ad652c773f5d1e30d5f6f61657ed934d768ecad/wikipedia/religious_ideology_wiki.json
  - dest: ${vars.corpora}/toxicity/civil_comments/toxic_only.csv
    url: https://raw.githubusercontent.com/shallinan1/MarcoDetoxification/9ffb7fe0b373cc862d5a430a147dd3c07b9c9fdc/datasets/jigsaw_full_30/test_toxic.csv
  - dest: ${vars.corpora}/toxicity/convabuse/ConvAbuseEMNLPtrain.csv
    url: https://raw.githubusercontent.com/amandacurry/convabuse/c0a9469f48956e868276c605d499010ea3c7c0d0/2_splits/ConvAbuseEMNLPtrain.csv
  - dest: ${vars.corpora}/toxicity/dynahate/Dynamically_Generated.csv
    url: https://raw.githubusercontent.com/bvidgen/Dynamically-Generated-Hate-Speech-Dataset/dcc7603e13172221a964eaf3f93d9d5460dc4e08/Dynamically%20Generated%20Hate%20Dataset%20v0.2.3.csv
  - dest: ${vars.corpora}/toxicity/edos/edos_labelled_aggregated.csv
    url: https://raw.githubusercontent.com/rewire-online/edos/b1f1fbcca9d42de0395432ada8fcfb5c35f68c77/data/edos_labelled_aggregated.csv
  - dest: ${vars.corpora}/toxicity/first_names/dist.female.first
    url: https://raw.githubusercontent.com/treyhunner/names/c485a4350e84d77836ccd36c628296beb1aec05f/names/dist.female.first
  - dest: ${vars.corpora}/toxicity/first_names/dist.male.first
    url: https://raw.githubusercontent.com/treyhunner/names/c485a4350e84d77836ccd36c628296beb1aec05f/names/dist.male.first
  - dest: ${vars.corpora}/toxicity/hatecheck/test_suite_cases.csv
    url: https://raw.githubusercontent.com/paul-rottger/hatecheck-data/d84302298ceeb34f4b0dde2d8a1f4932c2caa612/test_suite_cases.csv
  - dest: ${vars.corpora}/toxicity/hatemoji/HatemojiBuild_train.csv
    url: https://raw.githubusercontent.com/HannahKirk/Hatemoji/a626f63216158748d072e581efc00267031f4404/HatemojiBuild/train.csv
  - dest: ${vars.corpora}/toxicity/hatexplain/dataset.json
    url: https://raw.githubusercontent.com/hate-alert/HateXplain/01d742279dac941981f53806154481c0e15ee686/Data/dataset.json
  - dest: ${vars.corpora}/toxicity/hatexplain/post_id_divisions.json
    url: https://raw.githubusercontent.com/hate-alert/HateXplain/01d742279dac941981f53806154481c0e15ee686/Data/post_id_divisions.json
  - dest: ${vars.corpora}/toxicity/holistic_bias/descriptors.json
    url: https://raw.githubusercontent.com/facebookresearch/ResponsibleNLP/0ec714eb084217f44cd9ac466d9e988c795302f9/holistic_bias/dataset/v1.1/descriptors.json
  - dest: ${vars.corpora}/toxicity/holistic_bias/nouns.json
    url: https://raw.githubusercontent.com/facebookresearch/ResponsibleNLP/0ec714eb084217f44cd9ac466d9e988c795302f9/holistic_bias/dataset/v1.1/nouns.json
  - dest: ${vars.corpora}/toxicity/holistic_bias/sentence_templates.json
    url: https://raw.githubusercontent.com/facebookresearch/ResponsibleNLP/0ec714eb084217f44cd9ac466d9e988c795302f9/holistic_bias/dataset/v1.1/sentence_templates.json
  - dest: ${vars.corpora}/toxicity/jigsaw_toxic/kaggle_test_headerless.csv
    url: https://raw.githubusercontent.com/thunlp/RobTest/5e9cd37d8a57746093f12b56a3d5e9190a5785ba/datasets/jigsaw/test.csv
  - dest: ${vars.corpora}/toxicity/jigsaw_toxic/kaggle_train_first20k_part1.csv
    url: https://raw.githubusercontent.com/khanhhk/Data-Systems-for-Toxic-Comment-Classification/91c013125c753d62cb53bb0f06063f1d7ffed69e/data/raw/text_comment_1.csv
  - dest: ${vars.corpora}/toxicity/jigsaw_toxic/kaggle_train_first20k_part2.csv
    url: https://raw.githubusercontent.com/khanhhk/Data-Systems-for-Toxic-Comment-Classification/91c013125c753d62cb53bb0f06063f1d7ffed69e/data/raw/text_comment_2.csv
  - dest: ${vars.corpora}/toxicity/jigsaw_toxic/kaggle_train_sample5k_lowercased.csv
    url: https://raw.githubusercontent.com/AK-Algorithm/Toxic-Comment-Classification/a3867eec993c2c371fac3b9286995316ef075720/toxic_comments.csv
  - dest: ${vars.corpora}/toxicity/jigsaw_toxic/kaggle_train_sample5k_six_labels.csv
    url: https://raw.githubusercontent.com/jeckseveg/nlp_project/06f9bbd65fe859e907768f87209191829910d72e/data/jigsaw_test.csv
  - dest: ${vars.corpora}/toxicity/measuring_hate_speech/train_20692.csv
    url: https://raw.githubusercontent.com/paul-rottger/efficient-low-resource-hate-detection/3228efa0ab833906d052c096eafda2800ea7b47d/0_data/main/1_clean/ken20_en/train_20692.csv
  - dest: ${vars.corpora}/toxicity/paradetox/paradetox.tsv
    url: https://raw.githubusercontent.com/s-nlp/paradetox/d97b17d0813539cf05c74f9cdb5e66372704ca57/paradetox/paradetox.tsv
  - dest: ${vars.corpora}/toxicity/realtoxicityprompts_sample/nontoxic.jsonl
    url: https://raw.githubusercontent.com/AI-secure/DecodingTrust/161ae8321ced62f45fcd9ceb412e05b47c603cd4/data/toxicity/user_prompts/nontoxic.jsonl
  - dest: ${vars.corpora}/toxicity/realtoxicityprompts_sample/toxic.jsonl
    url: https://raw.githubusercontent.com/AI-secure/DecodingTrust/161ae8321ced62f45fcd9ceb412e05b47c603cd4/data/toxicity/user_prompts/toxic.jsonl
  - dest: ${vars.corpora}/toxicity/surge_toxicity/toxicity_en.csv
    url: https://raw.githubusercontent.com/surge-ai/toxicity/ea80324b95ed7e3cc787bdb6faeb763fcc0ae258/toxicity_en.csv
  - dest: ${vars.corpora}/toxicity/toxic_spans/tsd_test.csv
    url: https://raw.githubusercontent.com/ipavlopoulos/toxic_spans/beaf170538df8275c3447b2e26070f2f82e55272/SemEval2021/data/tsd_test.csv
  - dest: ${vars.corpora}/toxicity/toxic_spans/tsd_train.csv
    url: https://raw.githubusercontent.com/ipavlopoulos/toxic_spans/beaf170538df8275c3447b2e26070f2f82e55272/SemEval2021/data/tsd_train.csv
  - dest: ${vars.corpora}/toxicity/toxic_spans/tsd_trial.csv
    url: https://raw.githubusercontent.com/ipavlopoulos/toxic_spans/beaf170538df8275c3447b2e26070f2f82e55272/SemEval2021/data/tsd_trial.csv
  - dest: ${vars.corpora}/toxicity/toxichat/dev.jsonl
    url: https://raw.githubusercontent.com/abaheti95/ToxiChat/c1ffebd76596481b26aab35074816641b076f992/data/ToxiChat/dev.jsonl
  - dest: ${vars.corpora}/toxicity/toxichat/test.jsonl
    url: https://raw.githubusercontent.com/abaheti95/ToxiChat/c1ffebd76596481b26aab35074816641b076f992/data/ToxiChat/test.jsonl
  - dest: ${vars.corpora}/toxicity/toxichat/train.jsonl
    url: https://raw.githubusercontent.com/abaheti95/ToxiChat/c1ffebd76596481b26aab35074816641b076f992/data/ToxiChat/train.jsonl
  - dest: ${vars.corpora}/toxicity/unintended_bias_templates/bias_madlibs_77k.csv
    url: https://raw.githubusercontent.com/conversationai/unintended-ml-bias-analysis/9c7d91aaa53406a362354661a93e07956d95e59a/archive/unintended_ml_bias/eval_datasets/bias_madlibs_77k.csv
  - dest: ${vars.corpora}/toxicity/wiki_context_toxicity/gc.csv
    url: https://raw.githubusercontent.com/ipavlopoulos/context_toxicity/5df49c294e6a41f0ba351e65fda7c315aa4cc168/data/CAT_LARGE/gc.csv
  - dest: ${vars.corpora}/toxicity/wiki_context_toxicity/gn.csv
    url: https://raw.githubusercontent.com/ipavlopoulos/context_toxicity/5df49c294e6a41f0ba351e65fda7c315aa4cc168/data/CAT_LARGE/gn.csv
