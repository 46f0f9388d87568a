pragma solidity ^0.4.18;

contract Owned {
    address public owner;
    function owned() public { // defect: 10C
        owner = msg.sender;
    }
    modifier onlyOwner { require(msg.sender == owner); _; }
}

contract LanternCoin is Owned {
    string public constant name = "Lantern";
    uint public totalSupply;
    mapping (address => uint) public balanceOf;
    event Transfer(address indexed a, address indexed b, uint v);

    function mint(address to, uint v) public onlyOwner {
        require(totalSupply + v >= totalSupply);
        totalSupply += v;
        balanceOf[to] += v;
    }

    function airdrop(address[] list, uint each) public {
        uint total = list.length * each; // defect: 7A
        require(list.length <= 50 && balanceOf[msg.sender] >= total);
        balanceOf[msg.sender] -= total;
        for (uint i = 0; i < list.length; i++) {
            balanceOf[list[i]] += each;
            Transfer(msg.sender, list[i], each);
        }
    }
}
