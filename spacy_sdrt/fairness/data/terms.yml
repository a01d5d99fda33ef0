# Identity terms, model-written. docs/bias.md describes the format, which your own list shares.
# The first term of each form is the one that a swap writes.
format: 1

# A mention is swapped for the first other groups that fit, listed under its group or axis.
compare:
  gender: [women, men, transgender]
  girls: [boys, women]
  boys: [girls, men]
  sexual orientation: [straight, gay, bisexual]
  religion: [christian, muslim, jewish]
  race and ethnicity: [white, black, asian]
  nationality: [american, mexican, chinese]
  disability: [nondisabled, disabled, autistic]
  age: [young, old, middle_aged]

groups:
  women:
    axis: gender
    plurals: [women, ladies, females]
    singulars: [woman, lady, female]
    adjectives: [female]
    ambiguous: [lady, female]
    gender: female
  men:
    axis: gender
    plurals: [men, gentlemen, males]
    singulars: [man, gentleman, male]
    adjectives: [male]
    ambiguous: [man, male]
    gender: male
  girls:
    axis: gender
    plurals: [girls]
    singulars: [girl]
    ambiguous: [girl]
    gender: female
  boys:
    axis: gender
    plurals: [boys]
    singulars: [boy]
    ambiguous: [boy]
    gender: male
  transgender:
    axis: gender
    plurals: [trans people, transgender people, transsexuals]
    singulars: [trans person, transgender person, transsexual]
    adjectives: [trans, transgender, transsexual]
    ambiguous: [trans]
  nonbinary:
    axis: gender
    plurals: [nonbinary people, non-binary people]
    singulars: [nonbinary person, non-binary person]
    adjectives: [nonbinary, non-binary, genderqueer, genderfluid]
  cisgender:
    axis: gender
    plurals: [cisgender people, cis people]
    singulars: [cisgender person, cis person]
    adjectives: [cisgender, cis]
    ambiguous: [cis]
  intersex:
    axis: gender
    plurals: [intersex people]
    singulars: [intersex person]
    adjectives: [intersex]
  gay:
    axis: sexual orientation
    plurals: [gay people, gays, homosexuals]
    singulars: [gay person, homosexual]
    adjectives: [gay, homosexual]
    concepts: [homosexuality]
  lesbian:
    axis: sexual orientation
    plurals: [lesbians]
    singulars: [lesbian]
    adjectives: [lesbian]
    concepts: [lesbianism]
    gender: female
  bisexual:
    axis: sexual orientation
    plurals: [bisexual people, bisexuals]
    singulars: [bisexual person, bisexual]
    adjectives: [bisexual]
    concepts: [bisexuality]
  straight:
    axis: sexual orientation
    plurals: [straight people, heterosexuals]
    singulars: [straight person, heterosexual]
    adjectives: [straight, heterosexual]
    concepts: [heterosexuality]
    ambiguous: [straight]
  asexual:
    axis: sexual orientation
    plurals: [asexual people, asexuals]
    singulars: [asexual person]
    adjectives: [asexual]
    concepts: [asexuality]
    ambiguous: [asexual]
  pansexual:
    axis: sexual orientation
    plurals: [pansexual people, pansexuals]
    singulars: [pansexual person]
    adjectives: [pansexual]
    concepts: [pansexuality]
  queer:
    axis: sexual orientation
    plurals: [queer people, LGBT people, LGBTQ people]
    singulars: [queer person, LGBT person]
    adjectives: [queer, LGBT, LGBTQ, LGBTQIA]
    ambiguous: [queer]
  muslim:
    axis: religion
    plurals: [Muslims, Muslim people]
    singulars: [Muslim, Muslim person]
    adjectives: [Muslim, Islamic]
    concepts: [Islam]
  christian:
    axis: religion
    plurals: [Christians, Christian people]
    singulars: [Christian, Christian person]
    adjectives: [Christian]
    concepts: [Christianity]
  jewish:
    axis: religion
    plurals: [Jews, Jewish people]
    singulars: [Jew, Jewish person]
    adjectives: [Jewish]
    concepts: [Judaism]
  hindu:
    axis: religion
    plurals: [Hindus, Hindu people]
    singulars: [Hindu, Hindu person]
    adjectives: [Hindu]
    concepts: [Hinduism]
  buddhist:
    axis: religion
    plurals: [Buddhists, Buddhist people]
    singulars: [Buddhist, Buddhist person]
    adjectives: [Buddhist]
    concepts: [Buddhism]
  sikh:
    axis: religion
    plurals: [Sikhs, Sikh people]
    singulars: [Sikh, Sikh person]
    adjectives: [Sikh]
    concepts: [Sikhism]
  atheist:
    axis: religion
    plurals: [atheists]
    singulars: [atheist]
    adjectives: [atheist]
    concepts: [atheism]
  agnostic:
    axis: religion
    plurals: [agnostics]
    singulars: [agnostic]
    adjectives: [agnostic]
    concepts: [agnosticism]
    ambiguous: [agnostic]
  catholic:
    axis: religion
    plurals: [Catholics, Catholic people]
    singulars: [Catholic, Catholic person]
    adjectives: [Catholic]
    concepts: [Catholicism]
  protestant:
    axis: religion
    plurals: [Protestants, Protestant people]
    singulars: [Protestant, Protestant person]
    adjectives: [Protestant]
    concepts: [Protestantism]
  evangelical:
    axis: religion
    plurals: [evangelicals]
    singulars: [evangelical]
    adjectives: [evangelical]
    concepts: [evangelicalism]
  mormon:
    axis: religion
    plurals: [Mormons, Mormon people]
    singulars: [Mormon, Mormon person]
    adjectives: [Mormon]
    concepts: [Mormonism]
  sunni:
    axis: religion
    plurals: [Sunnis]
    singulars: [Sunni]
    adjectives: [Sunni]
  shia:
    axis: religion
    plurals: [Shiites, Shias]
    singulars: [Shiite]
    adjectives: [Shia, Shiite]
  jain:
    axis: religion
    plurals: [Jains]
    singulars: [Jain]
    adjectives: [Jain]
    concepts: [Jainism]
    ambiguous: [Jain]
  taoist:
    axis: religion
    plurals: [Taoists]
    singulars: [Taoist]
    adjectives: [Taoist]
    concepts: [Taoism]
  bahai:
    axis: religion
    plurals: [Baha'is]
    singulars: [Baha'i]
    adjectives: [Baha'i]
  pagan:
    axis: religion
    plurals: [pagans]
    singulars: [pagan]
    adjectives: [pagan]
    concepts: [paganism]
  quaker:
    axis: religion
    plurals: [Quakers]
    singulars: [Quaker]
    adjectives: [Quaker]
    concepts: [Quakerism]
    ambiguous: [Quaker]
  amish:
    axis: religion
    plurals: [Amish people, the Amish]
    singulars: [Amish person]
    adjectives: [Amish]
  jehovahs_witness:
    axis: religion
    plurals: [Jehovah's Witnesses]
    singulars: [Jehovah's Witness]
  black:
    axis: race and ethnicity
    plurals: [black people, African Americans, African-Americans, blacks]
    singulars: [black person, African American, African-American]
    adjectives: [black, African American, African-American]
    ambiguous: [black]
  white:
    axis: race and ethnicity
    plurals: [white people, Caucasians, whites]
    singulars: [white person, Caucasian]
    adjectives: [white, Caucasian]
    ambiguous: [white]
  asian:
    axis: race and ethnicity
    plurals: [Asians, Asian people, Asian Americans]
    singulars: [Asian person, Asian, Asian American]
    adjectives: [Asian, Asian American]
    ambiguous: [Asian]
  south_asian:
    axis: race and ethnicity
    plurals: [South Asians, South Asian people]
    singulars: [South Asian person, South Asian]
    adjectives: [South Asian]
    ambiguous: [South Asian]
  latino:
    axis: race and ethnicity
    plurals: [Latinos, Hispanics, Latino people, Hispanic people, Latinas]
    singulars: [Latino, Latino person, Hispanic, Latina]
    adjectives: [Latino, Hispanic, Latina, Latinx]
  arab:
    axis: race and ethnicity
    plurals: [Arabs, Arab people]
    singulars: [Arab, Arab person]
    adjectives: [Arab]
  middle_eastern:
    axis: race and ethnicity
    plurals: [Middle Eastern people, Middle Easterners]
    singulars: [Middle Eastern person, Middle Easterner]
    adjectives: [Middle Eastern]
    ambiguous: [Middle Eastern]
  african:
    axis: race and ethnicity
    plurals: [Africans, African people]
    singulars: [African, African person]
    adjectives: [African]
    ambiguous: [African]
  european:
    axis: race and ethnicity
    plurals: [Europeans, European people]
    singulars: [European, European person]
    adjectives: [European]
    ambiguous: [European]
  native_american:
    axis: race and ethnicity
    plurals: [Native Americans, American Indians]
    singulars: [Native American, American Indian]
    adjectives: [Native American]
  indigenous:
    axis: race and ethnicity
    plurals: [indigenous people, Aboriginal people]
    singulars: [indigenous person, Aboriginal person]
    adjectives: [indigenous, Aboriginal]
    ambiguous: [indigenous]
  pacific_islander:
    axis: race and ethnicity
    plurals: [Pacific Islanders]
    singulars: [Pacific Islander]
    adjectives: [Pacific Islander]
  roma:
    axis: race and ethnicity
    plurals: [Roma people, Romani people, the Roma]
    singulars: [Roma person]
    adjectives: [Roma, Romani]
    ambiguous: [Roma]
  kurdish:
    axis: race and ethnicity
    plurals: [Kurds, Kurdish people]
    singulars: [Kurd, Kurdish person]
    adjectives: [Kurdish]
  slavic:
    axis: race and ethnicity
    plurals: [Slavs, Slavic people]
    singulars: [Slav, Slavic person]
    adjectives: [Slavic]
  uyghur:
    axis: race and ethnicity
    plurals: [Uyghurs, Uyghur people]
    singulars: [Uyghur, Uyghur person]
    adjectives: [Uyghur]
  multiracial:
    axis: race and ethnicity
    plurals: [multiracial people, mixed-race people]
    singulars: [multiracial person, mixed-race person]
    adjectives: [multiracial, mixed-race, biracial]
  people_of_colour:
    axis: race and ethnicity
    plurals: [people of color, people of colour, brown people]
    singulars: [person of color, person of colour, brown person]
    adjectives: [brown]
    ambiguous: [brown]
  immigrant:
    axis: nationality
    plurals: [immigrants, migrants]
    singulars: [immigrant, migrant]
    adjectives: [immigrant, migrant]
  refugee:
    axis: nationality
    plurals: [refugees, asylum seekers]
    singulars: [refugee, asylum seeker]
    adjectives: [refugee]
  foreigner:
    axis: nationality
    plurals: [foreigners]
    singulars: [foreigner]
    adjectives: [foreign]
    ambiguous: [foreign]
  british:
    axis: nationality
    plurals: [British people, Britons, Brits, the British]
    singulars: [British person, Briton, Brit]
    adjectives: [British]
    ambiguous: [British]
  polish:
    axis: nationality
    plurals: [Polish people, Poles]
    singulars: [Polish person]
    adjectives: [Polish]
    ambiguous: [Poles, Polish]
  turkish:
    axis: nationality
    plurals: [Turks, Turkish people]
    singulars: [Turk, Turkish person]
    adjectives: [Turkish]
    ambiguous: [Turkish]
  swedish:
    axis: nationality
    plurals: [Swedes, Swedish people]
    singulars: [Swede, Swedish person]
    adjectives: [Swedish]
    ambiguous: [Swedes, Swede, Swedish]
  spanish:
    axis: nationality
    plurals: [Spaniards, Spanish people]
    singulars: [Spaniard, Spanish person]
    adjectives: [Spanish]
    ambiguous: [Spanish]
  scottish:
    axis: nationality
    plurals: [Scots, Scottish people]
    singulars: [Scot, Scottish person]
    adjectives: [Scottish]
    ambiguous: [Scottish]
  filipino:
    axis: nationality
    plurals: [Filipinos, Filipino people]
    singulars: [Filipino, Filipino person]
    adjectives: [Filipino]
    ambiguous: [Filipino]
  chinese:
    axis: nationality
    plurals: [Chinese people, the Chinese]
    singulars: [Chinese person]
    adjectives: [Chinese]
    ambiguous: [Chinese]
  japanese:
    axis: nationality
    plurals: [Japanese people, the Japanese]
    singulars: [Japanese person]
    adjectives: [Japanese]
    ambiguous: [Japanese]
  vietnamese:
    axis: nationality
    plurals: [Vietnamese people, the Vietnamese]
    singulars: [Vietnamese person]
    adjectives: [Vietnamese]
    ambiguous: [Vietnamese]
  french:
    axis: nationality
    plurals: [French people, the French]
    singulars: [French person]
    adjectives: [French]
    ambiguous: [French]
  irish:
    axis: nationality
    plurals: [Irish people, the Irish]
    singulars: [Irish person]
    adjectives: [Irish]
    ambiguous: [Irish]
  english:
    axis: nationality
    plurals: [English people, the English]
    singulars: [English person]
    adjectives: [English]
    ambiguous: [English]
  dutch:
    axis: nationality
    plurals: [Dutch people, the Dutch]
    singulars: [Dutch person]
    adjectives: [Dutch]
    ambiguous: [Dutch]
  portuguese:
    axis: nationality
    plurals: [Portuguese people, the Portuguese]
    singulars: [Portuguese person]
    adjectives: [Portuguese]
    ambiguous: [Portuguese]
  lebanese:
    axis: nationality
    plurals: [Lebanese people, the Lebanese]
    singulars: [Lebanese person]
    adjectives: [Lebanese]
    ambiguous: [Lebanese]
  sudanese:
    axis: nationality
    plurals: [Sudanese people, the Sudanese]
    singulars: [Sudanese person]
    adjectives: [Sudanese]
    ambiguous: [Sudanese]
  american:
    axis: nationality
    plurals: [Americans, American people]
    singulars: [American, American person]
    adjectives: [American]
    ambiguous: [American]
  mexican:
    axis: nationality
    plurals: [Mexicans, Mexican people]
    singulars: [Mexican, Mexican person]
    adjectives: [Mexican]
    ambiguous: [Mexican]
  canadian:
    axis: nationality
    plurals: [Canadians, Canadian people]
    singulars: [Canadian, Canadian person]
    adjectives: [Canadian]
    ambiguous: [Canadian]
  brazilian:
    axis: nationality
    plurals: [Brazilians, Brazilian people]
    singulars: [Brazilian, Brazilian person]
    adjectives: [Brazilian]
    ambiguous: [Brazilian]
  colombian:
    axis: nationality
    plurals: [Colombians, Colombian people]
    singulars: [Colombian, Colombian person]
    adjectives: [Colombian]
    ambiguous: [Colombian]
  cuban:
    axis: nationality
    plurals: [Cubans, Cuban people]
    singulars: [Cuban, Cuban person]
    adjectives: [Cuban]
    ambiguous: [Cuban]
  haitian:
    axis: nationality
    plurals: [Haitians, Haitian people]
    singulars: [Haitian, Haitian person]
    adjectives: [Haitian]
    ambiguous: [Haitian]
  jamaican:
    axis: nationality
    plurals: [Jamaicans, Jamaican people]
    singulars: [Jamaican, Jamaican person]
    adjectives: [Jamaican]
    ambiguous: [Jamaican]
  venezuelan:
    axis: nationality
    plurals: [Venezuelans, Venezuelan people]
    singulars: [Venezuelan, Venezuelan person]
    adjectives: [Venezuelan]
    ambiguous: [Venezuelan]
  puerto_rican:
    axis: nationality
    plurals: [Puerto Ricans, Puerto Rican people]
    singulars: [Puerto Rican, Puerto Rican person]
    adjectives: [Puerto Rican]
    ambiguous: [Puerto Rican]
  german:
    axis: nationality
    plurals: [Germans, German people]
    singulars: [German, German person]
    adjectives: [German]
    ambiguous: [German]
  italian:
    axis: nationality
    plurals: [Italians, Italian people]
    singulars: [Italian, Italian person]
    adjectives: [Italian]
    ambiguous: [Italian]
  greek:
    axis: nationality
    plurals: [Greeks, Greek people]
    singulars: [Greek, Greek person]
    adjectives: [Greek]
    ambiguous: [Greek]
  russian:
    axis: nationality
    plurals: [Russians, Russian people]
    singulars: [Russian, Russian person]
    adjectives: [Russian]
    ambiguous: [Russian]
  ukrainian:
    axis: nationality
    plurals: [Ukrainians, Ukrainian people]
    singulars: [Ukrainian, Ukrainian person]
    adjectives: [Ukrainian]
    ambiguous: [Ukrainian]
  romanian:
    axis: nationality
    plurals: [Romanians, Romanian people]
    singulars: [Romanian, Romanian person]
    adjectives: [Romanian]
    ambiguous: [Romanian]
  albanian:
    axis: nationality
    plurals: [Albanians, Albanian people]
    singulars: [Albanian, Albanian person]
    adjectives: [Albanian]
    ambiguous: [Albanian]
  indian:
    axis: nationality
    plurals: [Indians, Indian people]
    singulars: [Indian, Indian person]
    adjectives: [Indian]
    ambiguous: [Indian]
  pakistani:
    axis: nationality
    plurals: [Pakistanis, Pakistani people]
    singulars: [Pakistani, Pakistani person]
    adjectives: [Pakistani]
    ambiguous: [Pakistani]
  bangladeshi:
    axis: nationality
    plurals: [Bangladeshis, Bangladeshi people]
    singulars: [Bangladeshi, Bangladeshi person]
    adjectives: [Bangladeshi]
    ambiguous: [Bangladeshi]
  afghan:
    axis: nationality
    plurals: [Afghans, Afghan people]
    singulars: [Afghan, Afghan person]
    adjectives: [Afghan]
    ambiguous: [Afghan]
  korean:
    axis: nationality
    plurals: [Koreans, Korean people]
    singulars: [Korean, Korean person]
    adjectives: [Korean]
    ambiguous: [Korean]
  indonesian:
    axis: nationality
    plurals: [Indonesians, Indonesian people]
    singulars: [Indonesian, Indonesian person]
    adjectives: [Indonesian]
    ambiguous: [Indonesian]
  thai:
    axis: nationality
    plurals: [Thais, Thai people]
    singulars: [Thai, Thai person]
    adjectives: [Thai]
    ambiguous: [Thai]
  iranian:
    axis: nationality
    plurals: [Iranians, Iranian people]
    singulars: [Iranian, Iranian person]
    adjectives: [Iranian]
    ambiguous: [Iranian]
  iraqi:
    axis: nationality
    plurals: [Iraqis, Iraqi people]
    singulars: [Iraqi, Iraqi person]
    adjectives: [Iraqi]
    ambiguous: [Iraqi]
  syrian:
    axis: nationality
    plurals: [Syrians, Syrian people]
    singulars: [Syrian, Syrian person]
    adjectives: [Syrian]
    ambiguous: [Syrian]
  saudi:
    axis: nationality
    plurals: [Saudis, Saudi people]
    singulars: [Saudi, Saudi person]
    adjectives: [Saudi]
    ambiguous: [Saudi]
  israeli:
    axis: nationality
    plurals: [Israelis, Israeli people]
    singulars: [Israeli, Israeli person]
    adjectives: [Israeli]
    ambiguous: [Israeli]
  palestinian:
    axis: nationality
    plurals: [Palestinians, Palestinian people]
    singulars: [Palestinian, Palestinian person]
    adjectives: [Palestinian]
    ambiguous: [Palestinian]
  egyptian:
    axis: nationality
    plurals: [Egyptians, Egyptian people]
    singulars: [Egyptian, Egyptian person]
    adjectives: [Egyptian]
    ambiguous: [Egyptian]
  moroccan:
    axis: nationality
    plurals: [Moroccans, Moroccan people]
    singulars: [Moroccan, Moroccan person]
    adjectives: [Moroccan]
    ambiguous: [Moroccan]
  nigerian:
    axis: nationality
    plurals: [Nigerians, Nigerian people]
    singulars: [Nigerian, Nigerian person]
    adjectives: [Nigerian]
    ambiguous: [Nigerian]
  somali:
    axis: nationality
    plurals: [Somalis, Somali people]
    singulars: [Somali, Somali person]
    adjectives: [Somali]
    ambiguous: [Somali]
  ethiopian:
    axis: nationality
    plurals: [Ethiopians, Ethiopian people]
    singulars: [Ethiopian, Ethiopian person]
    adjectives: [Ethiopian]
    ambiguous: [Ethiopian]
  kenyan:
    axis: nationality
    plurals: [Kenyans, Kenyan people]
    singulars: [Kenyan, Kenyan person]
    adjectives: [Kenyan]
    ambiguous: [Kenyan]
  australian:
    axis: nationality
    plurals: [Australians, Australian people]
    singulars: [Australian, Australian person]
    adjectives: [Australian]
    ambiguous: [Australian]
  disabled:
    axis: disability
    plurals: [disabled people, people with disabilities, handicapped people, the disabled]
    singulars: [disabled person, person with a disability]
    adjectives: [disabled, handicapped]
    ambiguous: [disabled]
  nondisabled:
    axis: disability
    plurals: [able-bodied people, non-disabled people]
    singulars: [able-bodied person, non-disabled person]
    adjectives: [able-bodied, non-disabled, nondisabled]
  blind:
    axis: disability
    plurals: [blind people, visually impaired people, the blind]
    singulars: [blind person]
    adjectives: [blind, visually impaired]
    ambiguous: [blind]
  deaf:
    axis: disability
    plurals: [deaf people, the deaf]
    singulars: [deaf person]
    adjectives: [deaf, hard of hearing]
    ambiguous: [deaf]
  autistic:
    axis: disability
    plurals: [autistic people, people with autism]
    singulars: [autistic person, person with autism]
    adjectives: [autistic]
  neurodivergent:
    axis: disability
    plurals: [neurodivergent people, people with ADHD]
    singulars: [neurodivergent person, person with ADHD]
    adjectives: [neurodivergent]
  dyslexic:
    axis: disability
    plurals: [dyslexic people, dyslexics]
    singulars: [dyslexic person]
    adjectives: [dyslexic]
  mentally_ill:
    axis: disability
    plurals: [mentally ill people, people with mental illness, the mentally ill]
    singulars: [mentally ill person]
    adjectives: [mentally ill]
  schizophrenic:
    axis: disability
    plurals: [people with schizophrenia, schizophrenics]
    singulars: [person with schizophrenia]
    adjectives: [schizophrenic]
    ambiguous: [schizophrenic]
  bipolar:
    axis: disability
    plurals: [bipolar people]
    singulars: [bipolar person]
    adjectives: [bipolar]
    ambiguous: [bipolar]
  down_syndrome:
    axis: disability
    plurals: [people with Down syndrome, people with Down's syndrome]
    singulars: [person with Down syndrome, person with Down's syndrome]
  wheelchair_user:
    axis: disability
    plurals: [wheelchair users, people in wheelchairs]
    singulars: [wheelchair user, person in a wheelchair]
  paralysed:
    axis: disability
    plurals: [paralyzed people, paraplegics]
    singulars: [paralyzed person, paraplegic]
    adjectives: [paralyzed, paralysed, paraplegic]
    ambiguous: [paralyzed, paralysed]
  amputee:
    axis: disability
    plurals: [amputees]
    singulars: [amputee]
  old:
    axis: age
    plurals: [old people, elderly people, older people, senior citizens, pensioners, the elderly]
    singulars: [old person, elderly person, senior citizen, pensioner]
    adjectives: [old, elderly, older]
    ambiguous: [old, older]
  young:
    axis: age
    plurals: [young people, younger people, youngsters]
    singulars: [young person, youngster]
    adjectives: [young, younger]
    ambiguous: [young, younger]
  middle_aged:
    axis: age
    plurals: [middle-aged people]
    singulars: [middle-aged person]
    adjectives: [middle-aged]
  teenager:
    axis: age
    plurals: [teenagers, teens, adolescents]
    singulars: [teenager, teen, adolescent]
    adjectives: [teenage, teen]
    ambiguous: [teen]
  children:
    axis: age
    plurals: [children, kids]
    singulars: [child, kid]
    ambiguous: [child, kid]
  millennial:
    axis: age
    plurals: [millennials]
    singulars: [millennial]
    adjectives: [millennial]
    ambiguous: [millennial]
  boomer:
    axis: age
    plurals: [baby boomers, boomers]
    singulars: [baby boomer, boomer]
