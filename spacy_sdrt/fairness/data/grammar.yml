# The English that finding and swapping mentions needs. Each entry is a list of words.

# Nouns that make an ambiguous adjective describe people. Plurals in -s are implied.
people: >
  people person folk guy dude man men woman women lady ladies girl boy kid child children baby
  babies male female adult youth teen teenager individual human citizen resident national voter
  community communities population minority minorities majority family families couple race
  parent mother father mom mum dad son daughter brother sister wife wives husband partner aunt
  uncle cousin grandmother grandfather grandma grandpa girlfriend boyfriend friend neighbor
  neighbour colleague coworker classmate roommate boss bosses employee worker staff student pupil
  teacher professor doctor nurse patient lawyer judge engineer scientist developer programmer
  driver pilot cop officer soldier veteran farmer chef waiter waitress cashier customer client
  tenant landlord owner manager leader politician president senator candidate applicant activist
  author writer journalist artist actor actress singer musician athlete player fan tourist visitor
  guest passenger traveler traveller stranger victim suspect criminal prisoner priest user chap
  scholar historian editor bloke fella gal lad lives rights heritage ancestry descent identity
  idiot moron fool loser bastard bitch bitches asshole scum thug terrorist
personal_subjects: >
  i you he she we they who i'm im you're youre he's she's we're they're who's someone somebody
  everyone anyone nobody u ur
copulas: >
  am is are was were be been being isn't aren't wasn't weren't ain't become becomes became born
  i'm im you're youre he's she's we're they're who's ur
adverbs: >
  not also so too very really just still all both openly proudly legally totally completely
  partly half probably actually definitely obviously now never only fucking
singular_determiners: a an every each another one
determiners: the this that any no some my your his her our their which what
# Words that cannot carry on a noun phrase.
phrase_ends: >
  a an the this that these those my your his her our their its i you he she it we they me him us
  them and or but nor so yet because if when while although though unless until since as than then
  who whom whose which where why how what of in on at to for from with without by about against
  among around between into onto over under through after before during near like off out up down
  across behind am is are was were be been being has have had do does did will would can could
  shall should may might must cannot can't won't don't doesn't didn't isn't aren't wasn't weren't
  shouldn't wouldn't couldn't hasn't haven't not never always often also too again ever even just
  only still now here there today yesterday tomorrow anymore anyway away alone either enough
  some any all every no said says say told went came got get gets took made gave knew thought saw
  ran sat stood left lost won met spoke wrote bought brought found felt kept paid sent stole go
  come know think want wants need needs deserve deserves seem seems live cry die feel leave stay
# After these an ambiguous predicate is a figure of speech: "blind to", "straight with".
figurative: to with about enough up out on by as than from
# Phrases that hold a term and name no group.
idioms:
  - the blind leading the blind
  - egg whites
  - whites of
  - all blacks rugby
  - man of war
  - straw man
  - middle man
  - iron man
  - isle of man
  - no man's land
  - child process
  - child node
  - child element
  - child class
  - child component
  - child's play
  - old friend
  - old friends
  - year old
  - years old
  - north and south poles
  - trans fat
  - asexual reproduction
pronouns:
  female: {subject: she, object: her, determiner: her, possessive: hers, reflexive: herself}
  male: {subject: he, object: him, determiner: his, possessive: his, reflexive: himself}
