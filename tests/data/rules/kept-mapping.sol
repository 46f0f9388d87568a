pragma solidity 0.8.30;

abstract contract Owned {
    address owner = msg.sender;
    error NotOwner();
    modifier onlyOwner() { if (msg.sender != owner) revert NotOwner(); _; }
}

contract Members is Owned {
    struct Set { address[] all; mapping(address => uint) index; }
    struct Group { uint cap; Set members; }
    mapping(uint => Group) groups;
    function drop(uint id) external onlyOwner { delete groups[id]; } //~ medium
    function join(uint id) external { Set storage s = groups[id].members; require(s.index[msg.sender] == 0); s.all.push(msg.sender); s.index[msg.sender] = s.all.length; }
}

// An id is never given out twice.
contract Numbered is Owned {
    struct Poll { uint end; mapping(address => bool) voted; }
    mapping(uint => Poll) polls;
    uint next;
    function open() external onlyOwner { polls[next++].end = block.timestamp + 1 days; }
    function vote(uint id) external { require(!polls[id].voted[msg.sender]); polls[id].voted[msg.sender] = true; }
    function drop(uint id) external onlyOwner { delete polls[id]; } //~ low
}

contract Recovery {
    struct Request { uint count; mapping(address => bool) signed; }
    Request current;
    function sign() external { require(!current.signed[msg.sender]); current.signed[msg.sender] = true; if (++current.count == 3) reset(); }
    function reset() private { delete current; } //~ medium
}

// The entries are cleared one by one first.
contract Swept is Owned {
    struct Poll { address[] all; mapping(address => bool) voted; }
    Poll p;
    function vote() external { require(!p.voted[msg.sender]); p.voted[msg.sender] = true; p.all.push(msg.sender); }
    function reset() external onlyOwner { for (uint i; i < p.all.length; i++) delete p.voted[p.all[i]]; delete p; }
}

// The mapping is only a key to the record, which has none of its own.
contract Flat {
    struct Lock { uint amount; uint end; }
    mapping(address => Lock) locks;
    function lock() external payable { locks[msg.sender].amount += msg.value; }
    function forfeit() external { delete locks[msg.sender]; }
}
