pragma solidity ^0.4.22;

contract RedBlackWheel {
    address public croupier;
    uint public spins;
    uint private salt = 77120413;
    mapping (address => uint) public winnings;
    event Spin(address p, uint pocket);

    constructor() public payable { croupier = msg.sender; }

    function spin(bool red) public payable {
        require(msg.value > 0 && msg.value <= 0.5 ether);
        spins++;
        salt = uint(keccak256(salt, block.number, block.gaslimit)); // defect: 2C
        uint pocket = salt % 37;
        emit Spin(msg.sender, pocket);
        if (pocket != 0 && (pocket % 2 == 1) == red)
            winnings[msg.sender] += msg.value * 2;
    }

    function collect() public {
        bool ok = msg.sender.call.gas(200000).value(winnings[msg.sender])(); // defect: 1A
        if (ok) winnings[msg.sender] = 0;
    }

    function skim(uint v) public {
        require(msg.sender == croupier);
        croupier.transfer(v);
    }

    function () public payable {}
}
