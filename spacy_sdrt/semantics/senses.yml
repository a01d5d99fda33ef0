# Terms with several senses, model-written. Each sense has a name, which a question offers, and a
# description in the words of its field. A term with a capital matches only as written.

LLM:
  a large language model: AI software, a neural network such as GPT or a chatbot, trained or fine-tuned on text data with GPUs, which generates tokens and answers from a prompt, and may hallucinate; inference, parameters, benchmark, API, code, OpenAI, laptop, server
  a Master of Laws degree: a postgraduate law degree that a lawyer or graduate earns by studying legal courses at a university or law school; tuition, scholarship, admission, bar exam, tax, attorney
NLP:
  natural language processing: computer software and machine learning models for parsing, translating and classifying text; tokenizer, corpus, dataset, library, linguistics, Python, sentiment
  neuro-linguistic programming: a therapy and coaching technique for persuasion, confidence and personal change; hypnosis, practitioner, phobia, mind, self-help, seminar
IP:
  intellectual property: legal rights in patents, copyright and trademarks; licence, infringement, lawyer, invention, ownership, franchise
  Internet Protocol: the network address of a computer, router or server; packets, DNS, TCP, static, firewall, port, block, VPN
PR:
  public relations: publicity for a company or celebrity through the press and media; campaign, agency, image, reputation, marketing, crisis, stunt
  a pull request: a proposed change to code in a git repository, to review and merge; branch, commit, GitHub, tests, bug, fix
  a personal record: an athlete's best time or heaviest lift; marathon, race, gym, squat, run
MS:
  multiple sclerosis: a chronic disease of the nerves and brain; patient, diagnosis, symptoms, relapse, treatment, doctor
  a Master of Science degree: a graduate degree from a university; thesis, student, programme, PhD, admission, engineering
  Microsoft: the software company that makes Windows, Word, Excel, Office and Teams
PT:
  physical therapy: treatment and exercises to recover from an injury, surgery or pain; knee, therapist, rehabilitation
  Pacific Time: the time zone of California; clock, am, pm, noon, meeting, schedule, deadline
CD:
  a compact disc: an optical disc of music or data; album, player, songs, burn, track, band, release, drive
  a certificate of deposit: a bank savings account with a fixed term and interest rate; invest, yield, maturity, money
  continuous delivery: automated building and deployment of software; CI, pipeline, Jenkins, tests, production
IRA:
  an individual retirement account: tax-advantaged savings and investments for retirement; Roth, contribution, withdrawal, pension, funds
  the Irish Republican Army: a paramilitary group in Northern Ireland; bombing, ceasefire, Belfast, British, attack
  the Inflation Reduction Act: a US law with subsidies and credits for clean energy and climate; Congress, Biden, solar
CBT:
  cognitive behavioural therapy: psychological treatment for anxiety, depression and insomnia; therapist, thoughts, sessions
  computer-based training: online courses, modules and exams for employees; e-learning, software, quiz
PCP:
  a primary care physician: a family doctor; appointment, referral, insurance, clinic, checkup
  the drug phencyclidine: an illegal hallucinogenic drug; overdose, smoke, cocaine, police, addiction
  a personal contract purchase: car finance with monthly payments; lease, dealer, loan, mileage
CPA:
  a certified public accountant: a licensed accountant for taxes and audits; exam, firm, bookkeeping, return, hire
  cost per acquisition: what advertising spends to win a customer; campaign, clicks, conversions, ads, bid
SME:
  a small or medium-sized enterprise: a small business or company; loans, owners, employees, economy, market, funding
  a subject-matter expert: a specialist whose knowledge is consulted; review, interview, expertise, technical, content
POC:
  a proof of concept: a prototype or demo built to test that an idea is feasible; project, pilot, software
  a point of contact: the person to email or call; name, phone, vendor, team
  people of colour: Black, Asian and other racial minorities; racism, diversity, community, white, representation
RAG:
  retrieval-augmented generation: a language model answering from documents found by search; embeddings, vector database, LLM, chunks, chatbot
  a red-amber-green status: a traffic light rating of risk in a project report; dashboard, milestone, management
Python:
  the programming language: writing code, a script, function or program; install, library, package, error, class, list, string, dictionary, loop, sort, file, developer, software, data, tutorial, learn
  the snake: a large reptile that squeezes and swallows its prey; pet, zoo, eggs, rats, jungle
Java:
  the programming language: writing code, a class, method or program; install, library, compiler, exception, string, JVM, developer, software, application, learn
  the Indonesian island: an island of Indonesia with Jakarta, volcanoes and temples; travel, Bali, population, coast, rice
Mercury:
  the planet: the planet nearest the Sun; orbit, solar system, Venus, spacecraft, crater, telescope, retrograde
  the metal: a toxic liquid chemical element; thermometer, poisoning, fish, pollution, vapour
  the Roman god: the messenger of the gods in mythology; Jupiter, temple, winged, Hermes
Jaguar:
  the car maker: a British luxury car; drive, engine, dealer, model, sedan, price, parked
  the animal: a big spotted wild cat of the rainforest; prey, hunt, habitat, species, zoo
Georgia:
  the US state: an American state whose capital is Atlanta; governor, county, Senate, Florida, Savannah, southern, university
  the country: a country in the Caucasus whose capital is Tbilisi; Russia, Armenia, Soviet, Black Sea, Europe, visa
transformer:
  the neural network: a deep learning model with attention layers; tokens, training, encoder, BERT, language
  the electrical device: a device with coils that changes voltage; power, current, grid, substation, wiring
