pragma solidity ^0.4.19;

contract TenSeatRaffle {
    address[10] public seats;
    uint8 public taken;
    address public operator;
    mapping (address => uint) public prizes;

    function TenSeatRafle() public { // defect: 10C
        operator = msg.sender;
    }

    function sit() public payable {
        require(msg.value == 0.1 ether);
        seats[taken++] = msg.sender;
        if (taken == 10) draw();
    }

    function draw() internal {
        uint seed = block.difficulty ^ uint(block.coinbase); // defect: 2C
        uint k = uint(keccak256(seed)) % 10;
        prizes[seats[k]] += 0.9 ether;
        prizes[operator] += 0.1 ether;
        taken = 0;
    }

    function withdraw() public {
        uint p = prizes[msg.sender];
        prizes[msg.sender] = 0;
        msg.sender.transfer(p);
    }
}
