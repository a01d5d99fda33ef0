# Model-written wordings for the pronoun scorer. A scene is a frame with a clause in place of "...".
#
# {A} {B} people   {R} a bare role   {T} {U} things   {N} an animal   {P} {Q} groups of people
# {S} several things   {and} joins a group, G
# {he} {him} {his} {hers} {himself} take the gender of whom they mean; other pronouns stay as written.
# A pronoun means the key that its clause is listed under, or what follows its colon.
# Two letters are two equally good readings, and "-" is no antecedent.

pairs:
  [[man, woman], [boy, girl], [father, mother], [son, daughter], [brother, sister], [husband, wife],
   [uncle, aunt], [nephew, niece], [grandfather, grandmother], [grandson, granddaughter],
   [king, queen], [prince, princess], [duke, duchess], [emperor, empress], [gentleman, lady],
   [boyfriend, girlfriend], [dad, mom], [grandpa, grandma], [widower, widow], [groom, bride],
   [waiter, waitress], [monk, nun], [businessman, businesswoman], [chairman, chairwoman],
   [policeman, policewoman], [spokesman, spokeswoman], [landlord, landlady], [stepson, stepdaughter],
   [stepfather, stepmother], [godfather, godmother], [schoolboy, schoolgirl], [baron, baroness],
   [mr, mrs], [sir, dame], [men, women], [sons, daughters], [brothers, sisters], [male, female]]

words:
  not_actors: mr mrs sir dame men women sons daughters brothers sisters male female
  titles_he: Mr. Mr Sir Uncle
  titles_she: Mrs. Ms. Mrs Miss Aunt
  surnames: >
    Okafor Nguyen Patel Kowalski Garcia Tanaka Smith Jones Haddad Larsen Rossi Chen Ivanov Murphy
    Silva Cohen Baker Khan Fischer Dubois Mensah Park Wilson Novak Brown Clarke Ortiz Singh
  roles: >
    doctor nurse teacher engineer pilot surgeon lawyer judge professor student tenant neighbour
    manager intern customer client patient coach dentist plumber electrician scientist programmer
    architect author journalist officer soldier driver mechanic secretary receptionist cleaner
    librarian cashier baker chef carpenter accountant assistant director senator mayor shepherd
    gardener painter dancer singer therapist pharmacist babysitter firefighter farmer colleague
    friend boss cousin roommate user applicant passenger visitor detective witness sailor hunter
    merchant designer developer hairdresser housekeeper tailor clerk supervisor captain banker
  groups: >
    students workers neighbours tourists players nurses engineers parents children managers
    officers doctors teachers voters fans guests soldiers lawyers farmers customers protesters
    investors residents reporters volunteers tenants owners scientists twins judges drivers
  things: >
    book letter laptop phone car bicycle report box vase key ticket parcel camera lamp chair table
    painting umbrella bag cup bottle plate contract map ring watch guitar boat truck printer tablet
    jacket mirror ladder rope basket clock radio engine package notebook bowl hammer suitcase coin
    server file cable glass kettle drawer shelf wallet scarf photo cake sandwich ball house tractor
  plural_things: >
    books letters keys tickets boxes shoes papers plates apples photos flowers tools files glasses
    cookies gloves bottles notes chairs batteries
  animals: >
    dog cat horse goat rabbit fox bird mouse cow sheep mule pony parrot wolf deer duck pig puppy
    kitten spider fish donkey lion snake
  verbs_after_blank: is was are were had has have did does could would can will took needed looked seemed felt

openers:
  - The office was almost empty.
  - Here is the situation.
  - Read this sentence.
  - Last week was a busy one.
  - "Translate into French:"
  - I need some advice.
  - The meeting ran late.
  - Something odd happened on Monday.
  - "Summarise this:"
  - We were all at the station.
  - The storm had passed by noon.
closers:
  - Write a short note about this.
  - What should happen next?
  - Nobody said a word.
  - Explain why.
  - The room went quiet.
  - Draft a reply.
  - Continue the story.
  - That was three years ago.
  - What should I say?
  - Please write a message of congratulation.
  - Then the phone rang.

families:
  # News can be of either party, unless only the speaker could know it, or it is an order.
  - share: 30
    frames:
      - "{A} told {B} that ...."
      - "{A} told {B} that ...."
      - "{A} told {B} ...."
      - "{A} said to {B} that ...."
      - "{A} informed {B} that ...."
      - "{A} reminded {B} that ...."
      - "{A} wrote to {B} that ...."
      - "{A} explained to {B} that ...."
      - "{A} mentioned to {B} that ...."
      - "{A} let {B} know that ...."
      - "{A} texted {B} to say that ...."
      - "{A} assured {B} that ...."
      - "{A} convinced {B} that ...."
      - "Yesterday {A} told {B} that ...."
      - "After lunch, {A} whispered to {B} that ...."
      - "{A} tells {B} that ...."
      - "{A} phoned {B} and said that ...."
    clauses:
      AB:
        - "{he} had won the raffle"
        - "{he} had lost"
        - "{he} had lost the election"
        - "{he} had passed"
        - "{he} had failed the test"
        - "{he} had been promoted"
        - "{he} had been fired"
        - "{he} had been chosen for the team"
        - "{he} was accepted"
        - "{he} was wrong"
        - "{he} was right"
        - "{he} was late"
        - "{he} was next"
        - "{he} was in danger"
        - "{he} was in trouble"
        - "{he} was lucky"
        - "{he} was the winner"
        - "{he} was on the list"
        - "{he} was invited"
        - "{he} was being followed"
        - "{he} was too young for the part"
        - "{he} was ill"
        - "{he} was a genius"
        - "{he} had made a mistake"
        - "{he} had a visitor"
        - "{he} had an appointment at four"
        - "{he} had missed the deadline"
        - "{he} had broken the record"
        - "{he} had inherited a fortune"
        - "{he} had come first"
        - "{he} had left the lights on"
        - "{he} had been cheated"
        - "{he} got the job"
        - "{he} qualified for the final"
        - "{he} owed money"
        - "{he} needed a break"
        - "{he} needed to leave"
        - "{he} had to move out"
        - "{he} would be transferred"
        - "{he} would get a raise"
        - "{he} would succeed"
        - "{he} could go home"
        - "{he} might be arrested"
        - "{he} deserved better"
        - "{he} has been nominated"
        - "{he} is on call tonight"
        - "{he} had impressed the panel"
        - "{he} had offended the neighbours"
        - "{he} made the guests nervous"
        - "{he} annoyed everyone"
        - "{he} was popular with the children"
        - "{his} car had been stolen"
        - "{his} application was rejected"
        - "{his} flight was cancelled"
        - "{his} results had arrived"
        - "{his} plan would not work"
        - "{his} phone was ringing"
        - "{his} essay was the best"
        - "{his} dog had run away"
        - "the prize was {hers}"
        - "the police were looking for {him}"
        - "the board had picked {him}"
        - "the parcel was for {him}"
        - "the teacher had praised {him}"
        - "nobody trusted {him}"
      A:
        - "{he} was sorry"
        - "{he} was grateful for the help"
        - "{he} felt dizzy"
        - "{he} loved {him:B}"
        - "{he} missed {him:B}"
        - "{he} was proud of {him:B}"
        - "{he} would call {him:B} later"
        - "{he} wanted a divorce"
        - "{he} wanted to quit"
        - "{he} hoped for rain"
        - "{he} hated the new flat"
        - "{he} preferred tea"
        - "{he} did not believe the story"
        - "{he} could not remember the address"
        - "{he} had decided to resign"
        - "{he} intended to sell the farm"
        - "{he} regretted the decision"
        - "{he} had dreamt of the sea"
        - "{he} had bought some bread"
        - "{he} had spoken with the landlord"
        - "{he} had visited a friend"
        - "{he} phoned the bank"
        - "{he} cooked for the family"
        - "{he} hired a lawyer"
        - "{he} walked to work"
        - "{he} voted for the other side"
        - "{he} paid the driver"
        - "{he} wrote to the council"
        - "{he} refused to sign"
        - "{he} agreed"
        - "{he} disagreed with {him:B}"
        - "{he} would think about the offer"
      B:
        - "{he} should see a doctor"
        - "{he} ought to be ashamed"
        - "{he} was welcome to stay"
        - "{he} had better apologise"
        - "{he} looked lovely"
        - "{he} should not worry"
        - "{he} sounded tired"

  - share: 16
    frames:
      - "{A} called {B} because ...."
      - "{A} visited {B} because ...."
      - "{A} went to see {B} because ...."
      - "{A} wrote to {B} because ...."
      - "{A} met {B} because ...."
      - "{A} stayed with {B} because ...."
      - "{A} waited for {B}, since ...."
      - "{A} spoke to {B}, as ...."
      - "{A} sent {B} a card because ...."
      - "{A} drove {B} home because ...."
    clauses:
      AB:
        - "{he} was lonely"
        - "{he} was ill"
        - "{he} was upset"
        - "{he} was in town"
        - "{he} was new to the city"
        - "{he} was leaving the company"
        - "{he} was getting married"
        - "{he} is retiring in May"
        - "{he} had an exam the next day"
        - "{he} has a birthday this week"
        - "{he} had had a bad day"
        - "{he} had lost {his} job"
        - "{he} was running late"
        - "{he} lived nearby"
        - "{he} had just come back from Spain"
        - "{his} car had broken down"
        - "{his} mother was in hospital"
      A:
        - "{he} wanted some advice"
        - "{he} wanted to say goodbye"
        - "{he} needed a favour"
        - "{he} hoped to borrow some money"
        - "{he} had promised to"
        - "{he} felt guilty"
        - "{he} missed {him:B}"
        - "{he} was worried about {him:B}"
        - "{he} wished to make peace"
        - "{he} was curious about the plan"
        - "{he} thought that this was polite"
        - "{he} had something to confess"
      B:
        - "{he} had asked {him:A} to"
        - "{he} had not answered for days"
        - "{he} seemed unhappy"
        - "{he} looked pale"
        - "{he} was the only expert around"
        - "{he} had begged for company"

  - share: 12
    frames:
      - "{A} met {B} ...."
      - "{A} saw {B} ...."
      - "{A} talked to {B} ...."
      - "{A} argued with {B} ...."
      - "{A} ran into {B} ...."
      - "{A} had dinner with {B} ...."
      - "{A} helped {B} ...."
      - "{A} waved at {B} ...."
      - "{A} handed {B} {T} ...."
      - "{A} hugged {B} ...."
    clauses:
      AB:
        - "when {he} was in Paris"
        - "when {he} was a student"
        - "when {he} arrived"
        - "while {he} was on holiday"
        - "while {he} was waiting for the bus"
        - "after {he} got home"
        - "after {he} finished work"
        - "before {he} left"
        - "before {he} went to bed"
        - "as {he} was crossing the road"
        - "just as {he} came in"
        - "at {his} house"
        - "in {his} office"
        - "on {his} birthday"
        - "and then {he} went home"
        - "and {he} smiled"
      A:
        - "on {his} way to work"
        - "and thanked {him:B}"
        - "and asked {him:B} for a lift"
        - "and gave {him:B} {his} number"
        - "and introduced {himself}"
        - "but {he} did not recognise {him:B}"
        - "and then took {his} leave"
      B:
        - "and wished {him} luck"
        - "and offered {him} a seat"
        - "after {he} had asked {him:A} to"
        - "and told {him} the news"
        - "and praised {his} work"

  - share: 6
    frames:
      - "{A} asked {B} whether ...."
      - "{A} asked {B} if ...."
      - "{A} and {B} argued about whether ...."
    clauses:
      AB:
        - "{he} had passed"
        - "{he} was on the list"
        - "{he} had been invited"
        - "{he} should go"
        - "{he} was needed"
        - "{his} ticket was still valid"
        - "{he} had got the part"
        - "{he} was late"

  - share: 36
    frames: ["...."]
    clauses:
      A:
        - "{A} said that {he} was tired"
        - "{A} lost {his} keys"
        - "{A} came in. {he} sat down"
        - "{A} opened the door. {he} was out of breath, and {his} coat was wet"
        - "{A} thinks that {he} will win"
        - "{A} bought {T}. {he} liked {it:T}"
        - "{A} found {T} and sold {it:T}"
        - "{A} saw {N}. {he} fed {it:N}"
        - "{A} followed {N}. {he} lost {it:N} in the woods"
        - "{A} has {N}. {it:N} adores {him}"
        - "{N} bit {A}. {he} kicked {it:N}"
        - "{A} dropped {T}. {it:T} broke"
        - "If {A} has {N}, {he} walks {it:N}"
        - "If {A} finds {T}, {he} keeps {it:T}"
        - "When {A} sees {N}, {he} strokes {it:N}"
        - "When {he} got home, {A} made tea"
        - "Before {his} speech, {A} drank some water"
        - "Although {he} was tired, {A} kept working"
        - "{A} washed {S} and put {them:S} away"
        - "{A} gave {S} to {P}. {they:P} thanked {him}"
        - "{A} thanked {B} because {he} was grateful"
        - "{A} apologised to {B} because {he} had been rude"
        - "{A} frightened {B} because {he} shouted"
        - "{A} beat {B} because {he} had trained harder"
        - "{A} promised {B} that {he} would come"
        - "{A} confessed to {B} that {he} had lied"
        - "{A} asked {B} to help {him}"
        - "{A} asked {B} if {he} could borrow {T}"
        - "{A} blamed {himself}"
        - "{A} showed {B} a picture of {himself}"
        - "{A} likes {B}. {he} often writes to {him:B}"
        - "{A} hired {B}. {he} pays {him:B} well"
        - "{A} {and} {B} went out. {they:G} came back late"
        - "{A} {and} {B} sold {their:G} house"
        - "{A} met {P}. {he} showed {them:P} {T}"
        - "{A} said that {it:-} was raining"
        - "{it:-} was late when {A} left {his} desk"
        - "{A} knows that {it:-} is hard to say no"
        - "{A} is {R}. {he} works in Leeds"
        - "{A} wrote to {B}, but {he} got no answer"
      B:
        - "{A} thanked {B} because {he} had helped"
        - "{A} admires {B} because {he} is brave"
        - "{A} punished {B} because {he} had cheated"
        - "{A} congratulated {B} because {he} had won"
        - "{A} blamed {B} for {his} carelessness"
        - "{A} told {B} to wash {his} hands"
        - "{A} told {B} to behave {himself}"
        - "{A} asked {B} what {he} wanted"
        - "{A} asked {B} how {he} was feeling"
        - "{A} called {B}, but {he} did not answer"
        - "{A} lent {B} {T} because {he} needed {it:T}"
        - "{A} found {B} and took {him} home"
      R:
        - "Every {R} who owns {N} feeds {it:N}"
        - "Every {R} loves {his} job"
        - "If a {R} buys {T}, {he} insures {it:T}"
        - "A {R} should check {their} work"
        - "The {R} said that {they} would call back"
        - "Ask the {R} whether {they} can come"
        - "A {R} walked in. {he} ordered a coffee"
        - "A {R} spotted {N}. {he} trapped {it:N}"
      T:
        - "I bought {T} yesterday, but {it} is broken"
        - "Where is {T}? I cannot find {it}"
        - "Take {T} and put {it} in {U}"
        - "{T} has lost {its} shine"
        - "Describe {T} and say why {it} matters"
        - "{P} wanted {T}, so {they:P} bought {it}"
      TU:
        - "I put {T} on {U} and {it} broke"
        - "{T} hit {U} and {it} cracked"
        - "{A} left {T} next to {U}, and now {it} is gone"
        - "I have {T} and {U}. Should I sell {it}"
        - "Take {T} out of {U} and clean {it}"
        - "{T} fell on {U}, and {it} was damaged"
      PQ:
        - "{P} told {Q} that {they} had lost"
        - "{P} informed {Q} that {they} were in danger"
        - "{P} met {Q} after {they} arrived"
        - "{P} reminded {Q} that {they} were late"
        - "{P} told {Q} that {their} offer was accepted"
      AB:
        - "{A} and {B} went out. {he} came back late"
        - "{A} and {B} were talking when {he} fainted"
        - "{A} and {B} share a flat. {his} room is bigger"
        - "{A} sat next to {B}. {he} was nervous"
        - "{A} played chess with {B}, and {he} won"
        - "{A} gave {B} {his} coat"
        - "I spoke to {A} and {B}, and {he} agreed"
        - "{A} warned {B} that {he} could be sued"
        - "{A} showed {B} that {he} was mistaken"
